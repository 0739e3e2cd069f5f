#include "enumerate/core/communicator.h"

#include <algorithm>

namespace pegs {

std::vector<std::string> Communicator::trade(const std::vector<std::string_view>& messages) {
  std::vector<u64> own_sizes(size());
  std::vector<u64> their_sizes(size());
  std::vector<Send> sends;
  std::vector<Receive> receives;
  for (int other = 0; other < size(); ++other) {
    if (other == rank()) continue;
    own_sizes[other] = messages[other].size();
    sends.push_back({other, {reinterpret_cast<const u8*>(&own_sizes[other]), sizeof(u64)}});
    receives.push_back({other, {reinterpret_cast<u8*>(&their_sizes[other]), sizeof(u64)}});
  }
  exchange(sends, receives);

  std::vector<std::string> replies(size());
  replies[rank()] = messages[rank()];
  for (auto& [other, bytes] : sends)
    bytes = {reinterpret_cast<const u8*>(messages[other].data()), messages[other].size()};
  for (auto& [other, bytes] : receives) {
    replies[other].resize(their_sizes[other]);
    bytes = {reinterpret_cast<u8*>(replies[other].data()), replies[other].size()};
  }
  exchange(sends, receives);
  return replies;
}

u64 Communicator::least(u64 own) {
  for (const std::string& theirs : gather(std::to_string(own))) own = std::min<u64>(own, std::stoull(theirs));
  return own;
}

}  // namespace pegs
