#include "enumerate/sweep/folder/checkpoint.h"

#include <fmt/format.h>

#include <sstream>

namespace pegs::blocks {
namespace {

std::string part_line(std::string line, const HoleGroup& part) {
  for (const Hole hole : part.holes()) line += fmt::format(" {}", hole.index);
  return line + '\n';
}

HoleGroup parse_part(const std::string& text) {
  std::istringstream words(text);
  std::vector<Hole> holes;
  for (int index = 0; words >> index;) holes.push_back({index});
  return HoleGroup(std::move(holes));
}

// False if the line makes no sense.
bool parse_line(const std::string& key, const std::string& rest, Checkpoint& checkpoint) {
  Checkpoint::Layout& layout = checkpoint.layout;
  if (key == "lane") layout.split.lane = parse_part(rest);
  if (key == "middle") layout.split.middle = parse_part(rest);
  if (key == "outer") layout.split.outer = parse_part(rest);
  if (key == "row") return !!(std::istringstream(rest) >> layout.lanes_per_row >> layout.digit_bits);
  if (key == "solutions") return (checkpoint.solutions = Count::parse(rest)).has_value();
  if (key == "building") {
    const size_t space = rest.find(' ');
    const auto sums = LevelSums::parse(rest.substr(space + 1));
    if (sums) checkpoint.partial = Checkpoint::PartialLevel{{*sums, {}}, 0, {}};
    return sums && std::istringstream(rest) >> checkpoint.partial->last_sort_key;
  }
  if (key == "built")
    return checkpoint.partial && std::istringstream(rest) >> checkpoint.partial->checksums.emplace_back();
  if (key == "dropped")
    return checkpoint.partial && std::istringstream(rest) >> checkpoint.partial->dropped.emplace_back();
  if (key == "part") {
    return !checkpoint.levels.empty() &&
           std::istringstream(rest) >> checkpoint.levels.back().checksums.emplace_back();
  }
  if (key != "level") return true;
  const auto sums = LevelSums::parse(rest);
  if (sums) checkpoint.levels.push_back({*sums});
  return sums.has_value();
}

}  // namespace

void Checkpoint::save(const WorkFolder& folder, const std::string& sweep) const {
  std::string text = "sweep " + sweep + '\n' + part_line("lane", layout.split.lane) +
                     part_line("middle", layout.split.middle) + part_line("outer", layout.split.outer) +
                     fmt::format("row {} {}\n", layout.lanes_per_row, layout.digit_bits);
  for (const auto& [sums, checksums] : levels) {
    text += "level " + sums.text() + '\n';
    for (const u64 part : checksums) text += fmt::format("part {}\n", part);
  }
  if (partial) {
    text += fmt::format("building {} {}\n", partial->last_sort_key, partial->sums.text());
    for (const u64 part : partial->checksums) text += fmt::format("built {}\n", part);
    for (const u32 part : partial->dropped) text += fmt::format("dropped {}\n", part);
  }
  if (solutions) text += "solutions " + solutions->decimal() + '\n';
  folder.save(sweep + ".checkpoint", text);
}

std::optional<Checkpoint> Checkpoint::load(const WorkFolder& folder, const std::string& sweep) {
  const std::string name = sweep + ".checkpoint";
  const auto saved = folder.load(name);
  if (!saved) return std::nullopt;
  Checkpoint checkpoint{.format = saved->format};
  bool sound = saved->format == 1 || saved->text.starts_with("sweep " + sweep + '\n');
  std::istringstream lines(saved->text);
  for (std::string line; std::getline(lines, line);) {
    const size_t space = std::min(line.find(' '), line.size());
    sound &= parse_line(line.substr(0, space), line.substr(std::min(space + 1, line.size())), checkpoint);
  }
  // Format 1 ended a sweep that had met another with an empty level.
  if (saved->format == 1 && checkpoint.solutions && !checkpoint.levels.empty()) checkpoint.levels.pop_back();
  if (!sound || checkpoint.levels.empty()) throw damaged(folder.path_of(name));
  return checkpoint;
}

std::optional<Checkpoint::Layout> saved_layout(const WorkFolder& folder, const std::string& problem,
                                               const Board& board, const Group& group) {
  constexpr std::string_view kEnding = ".checkpoint";
  for (const std::string& name : folder.names(problem)) {
    if (!name.ends_with(kEnding) || (name[problem.size()] != '.' && name[problem.size()] != '-')) continue;
    const Checkpoint::Layout layout =
        Checkpoint::load(folder, name.substr(0, name.size() - kEnding.size())).value().layout;
    if (!suits(layout.split, board, group, {.lanes_per_row = layout.lanes_per_row}))
      throw damaged(folder.path_of(name));
    return layout;
  }
  return std::nullopt;
}

}  // namespace pegs::blocks
