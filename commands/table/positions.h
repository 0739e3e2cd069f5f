// Positions as lines of text, and a table's answers about them.
#pragma once

#include "commands/request/context.h"
#include "enumerate/table/walks.h"

namespace pegs::command {

std::string position_text(Position position, int holes);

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
