#include "solve/fewest/folder.h"

#include <fmt/format.h>

#include <sstream>

namespace pegs::fewest {
namespace {

constexpr std::string_view kCheckpoint = "fewest.checkpoint";

std::string file_name(u64 number) { return fmt::format("fewest-{}.blocks", number); }

std::string text_of(const SearchState& state) {
  std::string text = fmt::format("bound {} {}\n", state.least_moves, state.prover_jumps);
  for (const auto& [jumps, turns] : state.finders) text += fmt::format("finder {} {}\n", jumps, turns);
  for (const Jump& jump : state.solution)
    text += fmt::format("jump {} {} {}\n", jump.from.index, jump.over.index, jump.to.index);
  for (const FrontierState& end : state.proof) {
    text += fmt::format("frontier {} {} {}\n", end.move, end.likely_jumps, end.most_jumps);
    for (const SetSummary& level : end.levels) {
      text += fmt::format("level {} {} {} {}", level.file, level.size, level.fewest_pegs, level.most_pegs);
      for (const Extent& shard : level.shards)
        text += fmt::format(" {} {} {}", shard.offset, shard.bytes, shard.checksum);
      text += '\n';
    }
  }
  return text;
}

// Empty if the text makes no sense.
std::optional<SearchState> parse_state(const std::string& text) {
  SearchState state;
  std::istringstream words(text);
  for (std::string key; words >> key;) {
    if (key == "bound") {
      words >> state.least_moves >> state.prover_jumps;
    } else if (key == "finder") {
      FinderState& finder = state.finders.emplace_back();
      words >> finder.jumps_followed >> finder.turns;
    } else if (key == "jump") {
      Jump& jump = state.solution.emplace_back();
      words >> jump.from.index >> jump.over.index >> jump.to.index;
    } else if (key == "frontier") {
      FrontierState& end = state.proof.emplace_back();
      words >> end.move >> end.likely_jumps >> end.most_jumps;
    } else if (key == "level" && !state.proof.empty()) {
      SetSummary& level = state.proof.back().levels.emplace_back();
      words >> level.file >> level.size >> level.fewest_pegs >> level.most_pegs;
      level.shards.resize(kShards);
      for (Extent& shard : level.shards) words >> shard.offset >> shard.bytes >> shard.checksum;
    }
  }
  return text_of(state) == text ? std::optional(state) : std::nullopt;
}

bool suits(const SearchState& state, const PegProblem& problem) {
  const std::vector<FrontierState>& proof = state.proof;
  return Problem(problem)->is_solution(state.solution) && state.least_moves <= count_moves(state.solution) &&
         (proof.empty() || (proof.size() == 2 && !proof[0].levels.empty() && !proof[1].levels.empty() &&
                            proof[0].move < proof[1].move && proof[1].move <= state.least_moves));
}

}  // namespace

Extent KeyFile::append(std::string_view bytes) {
  const Extent extent{end_.fetch_add(bytes.size()), bytes.size(), checksum(bytes)};
  if (!bytes.empty()) writer_.value().write(extent.offset, bytes);
  return extent;
}

std::string KeyFile::read(const Extent& extent) const {
  std::string bytes = extent.bytes == 0 ? "" : reader_.read(extent.offset, extent.bytes);
  if (checksum(bytes) != extent.checksum) throw damaged(reader_.path());
  return bytes;
}

SearchState SearchFolder::load(const PegProblem& problem) {
  const auto saved = folder_.load(kCheckpoint);
  std::optional<SearchState> state = saved ? parse_state(saved->text) : SearchState();
  if (!state || (saved && !suits(*state, problem))) throw damaged(folder_.path_of(kCheckpoint));
  for (const FrontierState& end : state->proof) {
    for (const SetSummary& level : end.levels) {
      const std::unique_ptr<KeyFile> file = open(level.file);
      for (const Extent& shard : level.shards) file->read(shard);
      last_number_ = std::max(last_number_.load(), level.file);
    }
  }
  keep_files_of(*state);
  return *std::move(state);
}

void SearchFolder::save(const SearchState& state) {
  folder_.save(kCheckpoint, text_of(state));
  keep_files_of(state);
}

void SearchFolder::keep_files_of(const SearchState& state) {
  named_.clear();
  for (const FrontierState& end : state.proof) {
    for (const SetSummary& level : end.levels) named_.push_back(file_name(level.file));
  }
  tidy();
}

void SearchFolder::tidy() const { folder_.remove("fewest-", named_); }

std::unique_ptr<KeyFile> SearchFolder::create() {
  const u64 number = ++last_number_;
  File writer = folder_.create(file_name(number));
  return std::make_unique<KeyFile>(number, folder_.open(file_name(number)), std::move(writer));
}

std::unique_ptr<KeyFile> SearchFolder::open(u64 number) const {
  return std::make_unique<KeyFile>(number, folder_.open(file_name(number)));
}

}  // namespace pegs::fewest
