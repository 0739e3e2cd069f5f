// Replays a trace from `pegs profile --save-trace` in a plain table of 64-bit keys. It needs nothing from
// Pegs.
#include <algorithm>
#include <chrono>
#include <cstdint>
#include <cstdio>
#include <fstream>
#include <vector>

int main(int argc, char** argv) {
  std::ifstream file(argc == 2 ? argv[1] : "", std::ios::binary);
  std::vector<std::uint64_t> trace;
  for (std::uint64_t word = 0; file.read(reinterpret_cast<char*>(&word), sizeof word);) trace.push_back(word);
  if (trace.empty() || file.gcount() != 0) return std::fputs("usage: replay-trace TRACE_FILE\n", stderr), 2;

  constexpr std::uint64_t kStore = std::uint64_t{1} << 63;
  const size_t stores = std::count_if(trace.begin(), trace.end(), [](auto word) { return word >= kStore; });
  int bits = 1;
  while ((size_t{1} << bits) < 2 * stores) ++bits;
  std::vector<std::uint64_t> table(size_t{1} << bits);  // No key is zero: a position has a peg.

  size_t hits = 0;
  const auto began = std::chrono::steady_clock::now();
  for (const std::uint64_t word : trace) {
    const std::uint64_t key = word & ~kStore;
    size_t slot = key * 0x9e3779b97f4a7c15 >> (64 - bits);
    while (table[slot] != 0 && table[slot] != key) slot = (slot + 1) & (table.size() - 1);
    if (word >= kStore) table[slot] = key;
    hits += word < kStore && table[slot] == key;
  }
  const std::chrono::duration<double, std::nano> took = std::chrono::steady_clock::now() - began;
  std::printf("%zu look-ups, %zu hits, %zu stores\n", trace.size() - stores, hits, stores);
  std::printf("%.1f ns each\n", took.count() / static_cast<double>(trace.size()));
}
