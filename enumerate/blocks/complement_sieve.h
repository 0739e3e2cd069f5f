// Keeps the positions whose complements are in a given level: those that the sweep from the other end
// has reached.
#pragma once

#include "enumerate/blocks/sweeper.h"

namespace pegs::blocks {

class ComplementSieve : public Sieve {
 public:
  ComplementSieve(Sweeper& sweeper, const SweptLevel& level) : wanted_(sweeper.complement(level)) {}

  const SweptLevel& wanted() const { return wanted_; }

  bool passes(u32 outer) const override { return wanted_.blocks.find(outer) != nullptr; }

  void narrow(u32 outer, std::span<Target> targets) const override {
    RowCursor rows(wanted_.blocks.find(outer));
    for (Target& target : targets) {
      const Row* row = rows.seek(target.middle, target.kind);
      target.keep &= row == nullptr ? 0 : row->lanes;
    }
  }

 private:
  SweptLevel wanted_;
};

}  // namespace pegs::blocks
