#include "enumerate/beyond/shelf.h"

#include <algorithm>

namespace pegs::blocks {

void Shelf::set_directory(const std::vector<std::vector<ShelvedBlock>>& by_holder) {
  directory_.clear();
  for (const auto& blocks : by_holder) directory_.insert(directory_.end(), blocks.begin(), blocks.end());
  std::ranges::sort(directory_, {}, &ShelvedBlock::outer);
}

}  // namespace pegs::blocks
