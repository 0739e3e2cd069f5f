#include "enumerate/table/format.h"

#include <map>

namespace pegs::table {

SectionKeys::SectionKeys(const Board& board, const Group& group, Position sample, std::vector<Hole> order)
    : order_(std::move(order)),
      class_(PositionClasses(board).of(sample)),
      bytes_(divide_up(board.size(), 8)),
      images_(group.size() * bytes_) {
  const PositionClasses classes(board);
  std::map<int, Position> one_of_each{{0, Position()}};
  for (const Hole hole : board.holes()) {
    for (const auto& [known, position] : std::map(one_of_each))
      one_of_each.emplace(classes.of(position ^ Position(hole)), position ^ Position(hole));
  }
  into_section_.resize(classes.count());
  for (size_t symmetry = 0; symmetry < group.size(); ++symmetry) {
    for (const auto& [known, position] : one_of_each) {
      if (classes.of(group[symmetry](position)) == class_) into_section_[known].push_back(symmetry);
    }
    for (const Hole hole : board.holes()) {
      const auto place = std::ranges::find(order_, group[symmetry](hole)) - order_.begin();
      for (size_t value = 0; u128 & key : images_[symmetry * bytes_ + hole.index / 8])
        key |= u128{value++ >> hole.index % 8 & 1} << place;
    }
  }
}

Position SectionKeys::vacancies_of(u128 key) const {
  Position vacancies;
  for (const int place : SetBits(key)) vacancies.add(order_[place]);
  return vacancies;
}

}  // namespace pegs::table
