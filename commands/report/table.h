// A table that prints as aligned text, CSV, Markdown or HTML. Users' text stays text in each.
#pragma once

#include <string>
#include <vector>

#include "commands/request/arguments.h"

namespace pegs::command {

// For the content of an element of HTML or SVG. Bytes that are not UTF-8, as in a file's name, become U+FFFD.
std::string as_markup(std::string_view text);

// Numbers are aligned right, and their digits are grouped except in CSV.
enum ColumnKind { kWords, kNumbers };

class Table {
 public:
  struct Column {
    std::string title;
    ColumnKind kind = kNumbers;
  };

  explicit Table(std::vector<Column> columns) : columns_(std::move(columns)) {}

  // Missing cells are empty. Text and Markdown leave out a column that is empty throughout.
  void add(std::vector<std::string> row);
  std::string render(Format format = Format::kText) const;
  std::string csv_rows() const;  // Without the heading.
  std::string html() const;

 private:
  std::vector<std::vector<std::string>> padded_cells(Format format) const;
  bool is_blank(size_t column) const;

  std::vector<Column> columns_;
  std::vector<std::vector<std::string>> rows_;
};

}  // namespace pegs::command
