// Where a key's entry lies in a table of buckets, and how its word is laid out. A bucket is one cache line of
// eight words, and a word is zero or a whole entry:
//
//   | 0 0 0 1 | tag | value |
//
// A key's code is the key with its top half folded down, times an odd number, modulo 2^(its bits). Each step
// can be undone, so no two keys share a code. The codes are dealt out to the buckets in order, and the tag is
// enough of a code's low bits to tell it from the others of its bucket. So a bucket and a tag give the key
// exactly, and most of the word is left for the value.
//
// XOR each word of a bucket with the head that the key's own word would have. The key's own is left with only
// its value, and any other keeps a higher bit. The least of the eight is therefore the value, or shows that
// there is none, and no branch depends on which.
#pragma once

#include "engine/bits.h"

namespace pegs::search {

struct Buckets {
  static constexpr size_t kSlots = 8;
  static constexpr size_t kBytes = kSlots * sizeof(u64);
  static constexpr u64 kMostCount = low_bits<u64>(32);
  static constexpr int kTagEnd = 60;
  static constexpr u64 kUsed = bit<u64>(kTagEnd);

  // Keys of more than 64 bits must be hashed to 64.
  Buckets(int key_bits, u64* first_word, u64 buckets)
      : words(first_word),
        count(buckets),
        fold((std::min(key_bits, 64) + 1) / 2),
        multiplier(kOdd << (64 - std::min(key_bits, 64))),
        bucket_bits(static_cast<int>(std::bit_width(count)) - 1),
        value_bits(kTagEnd - std::clamp(key_bits - bucket_bits, kLeastTagBits, kMostTagBits)),
        tag_mask(kUsed - bit<u64>(value_bits)),
        names_keys(key_bits <= code_bits()) {}

  // A code is kept in the top bits of a word. The kernels do the same as these three in vectors.
  u64 code_of(u64 key) const { return (key ^ key >> fold) * multiplier; }
  u64* bucket_of(u64 code) const { return bucket((code >> 32) * count >> 32); }
  u64 head_of(u64 code) const { return kUsed | (code << bucket_bits >> (64 - kTagEnd) & tag_mask); }

  u64* bucket(u64 number) const { return words + kSlots * number; }
  u64 first_code(u64 number) const { return divide_up(number << 32, count) << 32; }

  // For a table that names its keys: the key of a word, given the first code of its bucket.
  u64 key_in(u64 word, u64 first) const {
    const u64 tail = (word & tag_mask) << (64 - kTagEnd) >> bucket_bits;
    const u64 code = first + ((tail - first) & low_bits<u64>(64 - bucket_bits));
    const u64 folded = code * kInverse >> std::countr_zero(multiplier);
    return folded ^ folded >> fold;
  }

  u64* words;
  u64 count;
  int fold;
  u64 multiplier;
  int bucket_bits;
  int value_bits;
  u64 tag_mask;
  bool names_keys;  // If not, the tag is only a part of the code, and the key must be kept elsewhere.

 private:
  static constexpr u64 kOdd = 0xd6e8feb86659fd93;
  static constexpr u64 kInverse = 0xcfee444d8b59a89b;
  static_assert(kOdd * kInverse == 1);
  static constexpr int kLeastTagBits = 5;  // So that values are small enough to add up in a word.
  static constexpr int kMostTagBits = 23;  // That leaves 37 bits for a value.

  int code_bits() const { return bucket_bits + kTagEnd - value_bits; }
};

}  // namespace pegs::search
