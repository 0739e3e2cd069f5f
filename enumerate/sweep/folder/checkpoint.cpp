#include <fmt/format.h>

#include <sstream>

#include "enumerate/sweep/folder/formats.h"

namespace pegs::blocks {
namespace {

std::string holes_line(std::string line, const HoleGroup& group) {
  for (const Hole hole : group.holes()) line += fmt::format(" {}", hole.index);
  return line + '\n';
}

// False if the line makes no sense.
bool parse_line(const std::string& line, Checkpoint& checkpoint) {
  auto& [layout, levels, partial, solutions, format] = checkpoint;
  std::istringstream words(line);
  std::string key;
  words >> key;
  if (key == "lane" || key == "middle" || key == "outer") {
    std::vector<Hole> holes;
    for (int index = 0; words >> index;) holes.push_back({index});
    (key == "lane"     ? layout.split.lane
     : key == "middle" ? layout.split.middle
                       : layout.split.outer) = HoleGroup(holes);
    return true;
  }
  if (key == "part") return !levels.empty() && words >> levels.back().checksums.emplace_back();
  if (key == "built") return partial && words >> partial->checksums.emplace_back();
  if (key == "dropped") return partial && words >> partial->dropped.emplace_back();
  if (key == "row") words >> layout.lanes_per_row >> layout.digit_bits;
  if (key == "level") words >> levels.emplace_back().sums;
  if (key == "solutions") words >> solutions.emplace();
  if (key == "building") {
    partial = Checkpoint::PartialLevel();
    words >> partial->last_sort_key >> partial->sums;
  }
  return !words.fail();
}

}  // namespace

void Checkpoint::save(const WorkFolder& folder, const std::string& sweep) const {
  std::string text = "sweep " + sweep + '\n' + holes_line("lane", layout.split.lane) +
                     holes_line("middle", layout.split.middle) + holes_line("outer", layout.split.outer) +
                     fmt::format("row {} {}\n", layout.lanes_per_row, layout.digit_bits);
  for (const auto& [sums, checksums] : levels) {
    text += "level " + sums.text() + '\n';
    for (const u64 checksum : checksums) text += fmt::format("part {}\n", checksum);
  }
  if (partial) {
    text += fmt::format("building {} {}\n", partial->last_sort_key, partial->sums.text());
    for (const u64 checksum : partial->checksums) text += fmt::format("built {}\n", checksum);
    for (const u32 file : partial->dropped) text += fmt::format("dropped {}\n", file);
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
  for (std::string line; std::getline(lines, line);) sound &= parse_line(line, checkpoint);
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
    Checkpoint::Layout layout =
        Checkpoint::load(folder, name.substr(0, name.size() - kEnding.size())).value().layout;
    if (!suits(layout.split, board, group, {.lanes_per_row = layout.lanes_per_row}))
      throw damaged(folder.path_of(name));
    return layout;
  }
  return std::nullopt;
}

}  // namespace pegs::blocks
