// pegs-rivals: `pegs profile`, with the other libraries' tables that the build found.
#include <pegs/memo.h>

#include "app/helpers.h"
#include "app/program.h"

#define PEGS_RIVAL(function) pegs::MemoStrategy function();
#include "rivals.inc"
#undef PEGS_RIVAL

namespace {

using namespace pegs::app;

Exit require_rivals(const std::vector<std::string>& words, const std::vector<pegs::MemoStrategy>& built) {
  const pegs::v1::Request request = parse_command_line(words).request;
  for (const Rival& rival : kRivals) {
    const auto is_it = [&](const pegs::MemoStrategy& one) { return one.info.name == rival.name; };
    if (!asks_for(request, rival) || std::ranges::any_of(built, is_it)) continue;
    throw pegs::v1::Error(pegs::v1::Error::Kind::kBadInput,
                          "the memo '" + std::string(rival.name) + "' needs " + std::string(rival.needs) +
                              ". Then run 'scripts/build pegs-rivals'; docs/memos.md says more");
  }
  return Exit::kDone;
}

}  // namespace

int main(int argc, char** argv) {
#define PEGS_RIVAL(function) function(),
  const std::vector<pegs::MemoStrategy> built{
#include "rivals.inc"  // NOLINT(readability-duplicate-include)
  };
  if (argc < 2 || argv[1] != std::string_view("profile")) return pegs::run_profile_program(argc, argv, built);
  const int exit = run_main(argc, argv, [&](const auto& words) { return require_rivals(words, built); });
  return exit == 0 ? pegs::run_profile_program(argc - 1, argv + 1, built) : exit;
}
