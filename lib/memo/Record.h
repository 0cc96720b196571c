// The byte format of summaries and cache entries.

#ifndef CUDA_TIDY_MEMO_RECORD_H
#define CUDA_TIDY_MEMO_RECORD_H

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/DataExtractor.h"
#include "llvm/Support/LEB128.h"
#include "llvm/Support/raw_ostream.h"
#include "llvm/Support/xxhash.h"
#include <array>
#include <cstdint>
#include <string>
#include <vector>

namespace cudatidy::memo {

class RecordWriter {
public:
  RecordWriter &number(std::uint64_t Value) {
    std::array<std::uint8_t, 10> Encoded;
    const unsigned Length = llvm::encodeULEB128(Value, Encoded.data());
    Bytes.append(reinterpret_cast<const char *>(Encoded.data()), Length);
    return *this;
  }

  RecordWriter &text(llvm::StringRef Value) {
    number(Value.size()).Bytes += Value;
    return *this;
  }

  template <typename Range> RecordWriter &texts(const Range &Values) {
    number(Values.size());
    for (llvm::StringRef Each : Values)
      text(Each);
    return *this;
  }

  template <typename Range> RecordWriter &numbers(const Range &Values) {
    number(Values.size());
    for (const std::uint64_t Each : Values)
      number(Each);
    return *this;
  }

  const std::string &bytes() const { return Bytes; }
  std::uint64_t hash() const { return llvm::xxh3_64bits(Bytes); }

private:
  std::string Bytes;
};

/// Only for what a RecordWriter wrote. Past the end it reads zeros.
class RecordReader {
public:
  explicit RecordReader(llvm::StringRef Bytes)
      : Data(Bytes, /*IsLittleEndian=*/true, /*AddressSize=*/8) {}

  std::uint64_t number() { return Data.getULEB128(&Offset); }

  llvm::StringRef text() {
    std::uint64_t Size = number();
    return Data.getBytes(&Offset, Size);
  }

  std::vector<std::string> texts() {
    std::vector<std::string> Values;
    for (std::uint64_t Left = number(); Left > 0; --Left)
      Values.emplace_back(text());
    return Values;
  }

  template <typename List> void numbers(List &Into) {
    Into.resize(number());
    for (auto &Each : Into)
      Each = number();
  }

private:
  llvm::DataExtractor Data;
  std::uint64_t Offset = 0;
};

} // namespace cudatidy::memo

#endif
