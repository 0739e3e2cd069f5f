#include "enumerate/sweep/blocks/block.h"

#include <algorithm>
#include <atomic>
#include <cstring>
#include <new>

namespace pegs::blocks {

const Block* lay_out(const BlockContents& contents, int middle_holes, u8* memory) {
  const std::span<const Row> rows = contents.rows;
  const size_t words = divide_up(rows.size(), 64);
  const size_t digits_at = Block::bytes_for(middle_holes, rows.size(), 0);
  const size_t rows_at = digits_at - rows.size_bytes();
  const size_t bytes = Block::bytes_for(middle_holes, rows.size(), contents.digits.size());
  const auto* block = new (memory) Block{contents.outer, static_cast<u32>(bytes),
                                         static_cast<u32>(rows.size()), static_cast<u32>(middle_holes)};

  auto* with_peg = reinterpret_cast<u64*>(memory + sizeof(Block));
  std::memset(with_peg, 0, rows_at - sizeof(Block));
  for (size_t word = 0; word < words; ++word) {
    // Transposes eight rows at a time: a multiplication gathers one bit from each byte of a word.
    std::array<std::array<u64, 8>, 2> bytes_of_middles{};
    for (size_t index = 64 * word; index < std::min(rows.size(), 64 * word + 64); ++index) {
      Row row = rows[index];
      bytes_of_middles[0][index / 8 % 8] |= u64{row.middle & 0xffU} << index % 8 * 8;
      bytes_of_middles[1][index / 8 % 8] |= static_cast<u64>(row.middle >> 8) << index % 8 * 8;
      row.offset += (rows.size() - index) * sizeof(Row);
      new (memory + rows_at + index * sizeof(Row)) Row(row);
    }
    for (int hole = 0; hole < middle_holes; ++hole) {
      u64 bits = 0;
      for (int eighth = 0; eighth < 8; ++eighth) {
        const u64 spread = bytes_of_middles[hole / 8][eighth] >> hole % 8 & 0x0101010101010101;
        bits |= bytes_to_bits(spread) << 8 * eighth;
      }
      with_peg[hole * words + word] = bits;
    }
  }
  std::fill(std::ranges::copy(contents.digits, memory + digits_at).out, memory + bytes, 0);
  return block;
}

Count count_at(const Row& row, const u8* digits, int lane, int digit_bits, int start_index, int start_count) {
  const size_t lanes = count_bits(row.lanes);
  const size_t stride = lanes * start_count;
  const int width = start_count == 1 ? row.width : row.width / start_count;
  digits += lanes * start_index + count_bits(row.lanes & low_bits<u64>(lane));
  Count count;
  for (int first = 0; first < width; first += 7) {  // Seven digits always fit a small count.
    u64 part = 0;
    for (int digit = first; digit < std::min(width, first + 7); ++digit) {
      part |= u64{digits[digit * stride]} << (digit - first) * digit_bits;
    }
    count += first == 0 ? Count(part) : Count(part) << first * digit_bits;
  }
  return count;
}

void BlockIndex::insert(u32 outer) {
  const std::atomic_ref bits(words_.as<Word>()[outer / 32].bits);
  const u32 own = bit<u32>(static_cast<int>(outer % 32));
  if ((bits.load(std::memory_order_relaxed) & own) == 0) bits.fetch_or(own, std::memory_order_relaxed);
}

void BlockIndex::seal() {
  u32 first = 0;
  for (Word& word : std::span(words_.as<Word>(), words_.size() / sizeof(Word))) {
    if (word.bits != 0) word.before = outers_.size();
    for (const int index : SetBits(word.bits)) outers_.push_back(first + index);
    first += 32;
  }
  blocks_.resize(outers_.size());
}

}  // namespace pegs::blocks
