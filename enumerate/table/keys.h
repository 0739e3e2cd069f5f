// The keys of one section of a table: see format.h.
#pragma once

#include <array>
#include <vector>

#include "engine/position_class.h"
#include "engine/symmetry.h"

namespace pegs::table {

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
