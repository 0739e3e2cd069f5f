// The commands "table build", "table ask", "table sample" and "table export".
#pragma once

#include "commands/request/context.h"
#include "enumerate/table/table.h"

namespace pegs::command {

Status run_table_build(const Arguments& arguments, RequestContext& context);
Status run_table_ask(const Arguments& arguments, RequestContext& context);
Status run_table_sample(const Arguments& arguments, RequestContext& context);
Status run_table_export(const Arguments& arguments, RequestContext& context);

// Writes a row for each position, after the heading that the format has.
class Answers {
 public:
  Answers(const table::Table& table, const Arguments& arguments, RequestContext& context);
  void write(std::span<const Position> positions, Run& run);

 private:
  Json fields_of(Position position, const table::Table::Answer& answer) const;
  void add_row(Position position, const table::Table::Answer& answer, std::string& out) const;

  const table::Table& table_;
  Format format_;
  std::vector<std::string> names_;
  RequestContext& context_;
};

}  // namespace pegs::command
