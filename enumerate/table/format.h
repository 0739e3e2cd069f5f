// The stored table, format 1. A change to anything here needs a new number, a reader for this one, and a
// fixture.
//
//   "pegs table 1\n", then records: a header, each section followed by its runs, and an end.
//
//   record   its length, its bytes, and 8 bytes of checksum (least first), chained to the records before it
//   header   0, the directions (4, 6 or 8), the holes, each one's row and column, and the goal's pegs or 0
//   section  1, some vacancies of its class, and the holes in the order of its keys' bits
//   run      2, the pegs, and to its end: a key less the one before, and that position's solutions
//   end      3
//
// Every number is unsigned LEB128. A section has the solvable positions of one position class, and serves the
// classes that are its images too. A key is the least image of a position's vacancies under the symmetries
// that keep the goal and the class. The runs of one number of pegs follow each other in order of their keys.
#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "engine/errors.h"
#include "engine/invariants.h"
#include "engine/symmetry.h"
#include "enumerate/core/count.h"
#include "enumerate/sweep/folder/file.h"

namespace pegs::table {

inline constexpr std::string_view kMagic = "pegs table ";
inline constexpr std::string_view kOpening = "pegs table 1\n";

enum class Record : u8 { kHeader, kSection, kRun, kEnd };

inline u64 chained(u64 checksum_before, std::string_view record) {
  return checksum_before * 0x9e3779b97f4a7c15 + checksum(record);
}

struct Damaged : InputError {
  Damaged() : InputError("the table is damaged; build it again") {}
};

inline void put_number(u128 number, std::string& out) {
  for (; number >= 128; number >>= 7) out += static_cast<char>(number | 128);
  out += static_cast<char>(number);
}

inline void put_count(Count count, std::string& out) {
  for (; count.heap_bytes() > 0; count = count.divided_by(128))
    out += static_cast<char>(count.remainder(128) | 128);
  put_number(count.saturated(), out);
}

// Reads numbers off the front of some bytes. Throws Damaged if they run out.
class Cursor {
 public:
  explicit Cursor(std::string_view bytes) : at_(bytes.data()), end_(bytes.data() + bytes.size()) {}

  bool done() const { return at_ == end_; }
  const char* at() const { return at_; }

  [[gnu::always_inline]] u128 number() {
    u8 byte = next();
    u128 value = byte & 127;
    for (int shift = 7; byte >= 128; shift += 7) {
      if (shift >= 128) throw Damaged();
      value |= u128{(byte = next()) & 127U} << shift;
    }
    return value;
  }

  int number_below(int end) {
    const u128 value = number();
    return value < static_cast<u128>(end) ? static_cast<int>(value) : throw Damaged();
  }

  Count count() {
    u64 low = 0;
    for (int shift = 0; shift < 63; shift += 7) {
      const u8 byte = next();
      low |= u64{byte & 127U} << shift;
      if (byte < 128) return low;
    }
    Count value = low;
    for (int shift = 63; shift < kMostCountBits; shift += 7) {
      const u8 byte = next();
      value += Count(byte & 127U) << shift;
      if (byte < 128) return value;
    }
    throw Damaged();
  }

  void skip_number() {
    while (next() >= 128) continue;
  }

  std::string_view take(u128 bytes) {
    if (bytes > static_cast<u128>(end_ - at_)) throw Damaged();
    return {std::exchange(at_, at_ + bytes), static_cast<size_t>(bytes)};
  }

 private:
  static constexpr int kMostCountBits = 2048;  // 127 jumps, with at most 512 to choose from, need fewer.

  u8 next() { return done() ? throw Damaged() : static_cast<u8>(*at_++); }

  const char* at_;
  const char* end_;
};

// The keys of one section.
class SectionKeys {
 public:
  // `group` keeps the goal, and `sample` is any vacancies of the section's class.
  SectionKeys(const Board& board, const Group& group, Position sample, std::vector<Hole> order);

  // Whether some image of a position lies in this section, by the class of its vacancies.
  bool serves(int own_class) const { return !into_section_[own_class].empty(); }

  // For a class that it serves.
  u128 key_of(Position vacancies, int own_class) const {
    u128 least = ~u128{0};
    for (const size_t symmetry : into_section_[own_class])
      least = std::min(least, image(vacancies, symmetry));
    return least;
  }

  // For vacancies of the section's own class, as they stand. It is their key if no other image has a lesser.
  u128 own_key(Position vacancies) const { return image(vacancies, 0); }
  bool is_least(Position vacancies) const { return key_of(vacancies, class_) == own_key(vacancies); }

  Position vacancies_of(u128 key) const;

 private:
  u128 image(Position vacancies, size_t symmetry) const {
    u128 key = 0;
    u128 rest = vacancies.bits();
    for (size_t byte = 0; byte < bytes_; ++byte, rest >>= 8)
      key |= images_[symmetry * bytes_ + byte][static_cast<u8>(rest)];
    return key;
  }

  std::vector<Hole> order_;
  int class_;
  size_t bytes_;
  std::vector<std::vector<size_t>>
      into_section_;  // For each class, the symmetries that take it to the section's.
  std::vector<std::array<u128, 256>> images_;  // [symmetry][byte][its value]
};

}  // namespace pegs::table
