#include <boost/endian/conversion.hpp>

#include "enumerate/sweep/folder/formats.h"

namespace pegs::blocks {
namespace {

constexpr size_t kRowBytes = 12;
constexpr size_t kEntryBytes = 28;

constexpr size_t kFormat1HeaderBytes = 16;
constexpr size_t kFormat1RowBytes = 16;
constexpr size_t kFormat1EntryBytes = 32;

// Every number is little-endian. Each of these moves its pointer past the field.
template <class Number>
void put(u8*& at, Number number) {
  boost::endian::endian_store<Number, sizeof(Number), boost::endian::order::little>(at, number);
  at += sizeof(Number);
}

template <class Number>
Number take(const u8*& at) {
  return boost::endian::endian_load<Number, sizeof(Number), boost::endian::order::little>(
      std::exchange(at, at + sizeof(Number)));
}

const u8* first_of(std::string_view bytes) { return reinterpret_cast<const u8*>(bytes.data()); }

u8* extend(std::string& bytes, size_t more) {
  bytes.resize(bytes.size() + more);
  return reinterpret_cast<u8*>(bytes.data()) + bytes.size() - more;
}

}  // namespace

size_t BlockFormat::bytes_for(const BlockContents& block) {
  return block.rows.size() * kRowBytes + block.digits.size();
}

void BlockFormat::append_block(const BlockContents& block, std::string& bytes) {
  u8* at = extend(bytes, block.rows.size() * kRowBytes);
  for (const Row& row : block.rows) {
    put<u64>(at, row.lanes);
    put<u16>(at, row.middle);
    put<u8>(at, row.lane_set);
    put<u8>(at, row.width);
  }
  bytes.append(std::string_view(reinterpret_cast<const char*>(block.digits.data()), block.digits.size()));
}

bool BlockFormat::read_block(std::string_view bytes, const BlockEntry& entry, u8* memory) const {
  u32 rows = entry.rows;
  size_t rows_at = 0;
  if (format_ == 1) {  // A header, and then bit sets that follow from the rows.
    if (bytes.size() < kFormat1HeaderBytes) return false;
    const u8* row_count = first_of(bytes) + 2 * sizeof(u32);
    rows = take<u32>(row_count);
    rows_at = kFormat1HeaderBytes + round_up(middle_holes_, 2) * divide_up(rows, 64) * sizeof(u64);
  }
  const size_t digits_at = rows_at + rows * (format_ == 1 ? kFormat1RowBytes : kRowBytes);
  if (digits_at > bytes.size()) return false;
  std::vector<Row> all(rows);
  size_t digits = 0;
  for (const u8* at = first_of(bytes) + rows_at; Row & row : all) {
    row.lanes = take<u64>(at);
    if (format_ == 1) at += sizeof(u32);  // Where its digits are, which follows from the rows before it.
    row.middle = take<u16>(at);
    row.lane_set = take<u8>(at);
    row.width = take<u8>(at);
    row.offset = std::exchange(digits, digits + row.width * count_bits(row.lanes));
  }
  if (digits > bytes.size() - digits_at) return false;
  lay_out({entry.outer, all, {first_of(bytes) + digits_at, digits}}, middle_holes_, memory);
  return true;
}

size_t BlockFormat::memory_for(const BlockEntry& entry) const {
  if (format_ == 1)
    return Block::bytes_for(middle_holes_, entry.bytes / kFormat1RowBytes, entry.bytes);  // At most.
  return Block::bytes_for(middle_holes_, entry.rows, entry.bytes - entry.rows * kRowBytes);
}

u64 BlockFormat::write_index(const File& file, u64 offset, const Directory& index) {
  std::string bytes;
  u8* at = extend(bytes, index.size() * kEntryBytes + sizeof(u64));
  for (const BlockEntry& entry : index) {
    put<u32>(at, entry.outer);
    put<u32>(at, entry.bytes);
    put<u64>(at, entry.offset);
    put<u64>(at, entry.checksum);
    put<u32>(at, entry.rows);
  }
  put<u64>(at, index.size());
  file.write(offset, bytes);
  return checksum(std::string_view(bytes).substr(0, index.size() * kEntryBytes));
}

void BlockFormat::read_index(const File& file, u32 file_number, u64 expected, Directory& directory) const {
  const size_t entry_bytes = format_ == 1 ? kFormat1EntryBytes : kEntryBytes;
  const u64 end = file.size() - sizeof(u64);
  const std::string tail = file.read(end, sizeof(u64));
  const u8* at = first_of(tail);
  const auto entries = take<u64>(at);
  if (entries > directory.get_allocator().budget->limit() / entry_bytes) throw damaged(file.path());
  const std::string bytes = file.read(end - entries * entry_bytes, entries * entry_bytes);
  if (checksum(bytes) != expected) throw damaged(file.path());
  for (at = first_of(bytes); at != first_of(bytes) + bytes.size();) {
    directory.push_back({take<u32>(at), take<u32>(at), take<u64>(at), take<u64>(at),
                         format_ == 1 ? 0 : take<u32>(at), file_number});
    if (format_ == 1) at += sizeof(u64);  // The number of the file.
  }
}

}  // namespace pegs::blocks
