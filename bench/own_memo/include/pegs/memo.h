// For a memo of your own, in a program of your own. docs/memos.md has an example.
//
// enumerate/search/memo.h, which is installed beside this file, says what a strategy must offer.
#pragma once

#include "enumerate/core/key_hash.h"
#include "enumerate/memo/strategy.h"

namespace pegs {

int run_profile_program(int argc, char** argv, const std::vector<MemoStrategy>& own);

// A whole `main`: it is `pegs profile`, with these strategies beside Pegs' own.
template <class... Strategies>
int profile_main(int argc, char** argv) {
  return run_profile_program(argc, argv, {compile_strategy<Strategies>()...});
}

}  // namespace pegs
