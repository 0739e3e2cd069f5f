#include "commands/report/table.h"

#include <algorithm>

#include "commands/request/report.h"

namespace pegs::command {
namespace {

size_t characters(const std::string& text) { return characters_of(text).size(); }

std::string csv_field(std::string text) {
  // A spreadsheet would run these as formulas.
  if (text.find_first_of("=+-@\t\r") == 0) text.insert(0, "'");
  return text.find_first_of(",;\"\r\n") == std::string::npos ? text
                                                             : '"' + replaced(text, "\"", "\"\"") + '"';
}

std::string csv_title(const Table::Column& column) {
  return replaced(replaced(column.title, " ", "_"), "-", "_");
}

}  // namespace

std::string as_markup(std::string_view text) {
  const std::string valid = Json::parse(to_text(Json(text), true));
  return replaced(replaced(replaced(valid, "&", "&amp;"), "<", "&lt;"), ">", "&gt;");
}

void Table::add(std::vector<std::string> row) {
  row.resize(columns_.size());
  rows_.push_back(std::move(row));
}

std::string Table::csv_rows() const {
  std::string text;
  for (const auto& row : rows_) text += joined(strings_of(row, csv_field), ",") + '\n';
  return text;
}

std::string Table::html() const {
  std::vector<std::string> lines(rows_.size() + 1, "<tr>");
  for (size_t index = 0; index < columns_.size(); ++index) {
    if (is_blank(index)) continue;
    const bool number = columns_[index].kind == kNumbers;
    const std::string style = number ? " class='number'>" : ">";
    lines[0] += "<th" + style + as_markup(columns_[index].title);
    for (size_t line = 1; const auto& row : rows_)
      lines[line++] += "<td" + style + as_markup(number ? grouped(row[index]) : row[index]);
  }
  return rows_.empty() ? "" : "<table>\n" + joined(lines, "\n") + "\n</table>";
}

bool Table::is_blank(size_t column) const {
  return std::ranges::all_of(rows_, [&](const auto& row) { return row[column].empty(); });
}

// The titles, a rule, and the rows.
std::vector<std::vector<std::string>> Table::padded_cells(Format format) const {
  std::vector<std::vector<std::string>> lines(rows_.size() + 2);
  for (size_t index = 0; index < columns_.size(); ++index) {
    if (is_blank(index)) continue;
    const bool number = columns_[index].kind == kNumbers;
    std::vector<std::string> cells{columns_[index].title, format == Format::kMarkdown ? "---" : ""};
    for (const auto& row : rows_) {
      const std::string cell = number ? grouped(row[index]) : printable(row[index]);
      cells.push_back(format == Format::kMarkdown ? replaced(cell, "|", "\\|") : cell);
    }
    const size_t width = characters(std::ranges::max(cells, {}, characters));
    cells[1] = std::string(width - 1, '-') + (number && format == Format::kMarkdown ? ':' : '-');
    for (size_t line = 0; line < lines.size(); ++line) {
      const std::string padding(width - characters(cells[line]), ' ');
      lines[line].push_back(number ? padding + cells[line] : cells[line] + padding);
    }
  }
  return lines;
}

std::string Table::render(Format format) const {
  if (format == Format::kCsv) return joined(strings_of(columns_, csv_title), ",") + '\n' + csv_rows();
  if (rows_.empty()) return "";
  auto lines = padded_cells(format);
  if (std::ranges::all_of(columns_, &std::string::empty, &Column::title))
    lines.erase(lines.begin(), lines.begin() + 2);
  std::string text;
  for (const auto& cells : lines) {
    const std::string line =
        format == Format::kMarkdown ? "| " + joined(cells, " | ") + " |" : joined(cells, "  ");
    text += line.substr(0, line.find_last_not_of(' ') + 1) + '\n';
  }
  return text;
}

}  // namespace pegs::command
