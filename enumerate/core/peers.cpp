#include "enumerate/core/peers.h"

#include <algorithm>

namespace pegs {

std::vector<std::string> Peers::trade(const std::vector<std::string_view>& messages) {
  std::vector<u64> own_sizes(size());
  std::vector<u64> their_sizes(size());
  std::vector<Send> sends;
  std::vector<Receive> receives;
  for (int peer = 0; peer < size(); ++peer) {
    if (peer == rank()) continue;
    own_sizes[peer] = messages[peer].size();
    sends.push_back({peer, {reinterpret_cast<const u8*>(&own_sizes[peer]), sizeof(u64)}});
    receives.push_back({peer, {reinterpret_cast<u8*>(&their_sizes[peer]), sizeof(u64)}});
  }
  exchange(sends, receives);

  std::vector<std::string> replies(size());
  replies[rank()] = messages[rank()];
  for (auto& [peer, bytes] : sends)
    bytes = {reinterpret_cast<const u8*>(messages[peer].data()), messages[peer].size()};
  for (auto& [peer, bytes] : receives) {
    replies[peer].resize(their_sizes[peer]);
    bytes = {reinterpret_cast<u8*>(replies[peer].data()), replies[peer].size()};
  }
  exchange(sends, receives);
  return replies;
}

u64 Peers::least(u64 own) {
  for (const std::string& theirs : gather(std::to_string(own))) own = std::min<u64>(own, std::stoull(theirs));
  return own;
}

}  // namespace pegs
