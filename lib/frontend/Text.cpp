#include "frontend/Text.h"
#include "frontend/Paths.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/MemoryBuffer.h"

using namespace llvm;

namespace cudatidy::frontend {

static bool hasUtf16Mark(StringRef Bytes) {
  return Bytes.starts_with("\xFF\xFE") || Bytes.starts_with("\xFE\xFF");
}

static bool isBigEndian(StringRef Bytes) {
  return Bytes[0] == '\xFE' || Bytes[0] == '\0';
}

bool isUtf16(StringRef Bytes) {
  if (Bytes.size() % 2 != 0)
    return false;
  if (hasUtf16Mark(Bytes))
    return true;
  // With no mark, go by the two ASCII characters that source code starts with.
  return Bytes.size() >= 4 && !Bytes[0] != !Bytes[1] &&
         !Bytes[0] == !Bytes[2] && !Bytes[1] == !Bytes[3];
}

static std::optional<std::string> decodeUtf16(StringRef Bytes) {
  size_t High = isBigEndian(Bytes) ? 0 : 1;
  std::vector<UTF16> Units;
  for (size_t I = hasUtf16Mark(Bytes) ? 2 : 0; I < Bytes.size(); I += 2)
    Units.push_back(Bytes.bytes_begin()[I + High] << 8 |
                    Bytes.bytes_begin()[I + 1 - High]);
  std::string Text;
  if (!convertUTF16ToUTF8String(Units, Text))
    return std::nullopt;
  return Text;
}

std::string encodeUtf16Like(StringRef Original, StringRef Text) {
  SmallVector<UTF16> Units;
  convertUTF8ToUTF16String(Text, Units);
  std::string Bytes(Original.take_front(hasUtf16Mark(Original) ? 2 : 0));
  unsigned FirstShift = isBigEndian(Original) ? 8 : 0;
  for (UTF16 Unit : Units) {
    Bytes += static_cast<char>(Unit >> FirstShift);
    Bytes += static_cast<char>(Unit >> (8 - FirstShift));
  }
  return Bytes;
}

/// In Shift-JIS, GBK and Big5 the second byte of a character can be that of a
/// backslash, which would join the next line to a comment or escape a quote.
/// Gives nothing if the bytes do not pair up in this way.
static std::optional<std::string> hideFalseBackslashes(StringRef Bytes,
                                                       bool HasNarrowKana) {
  std::string Text(Bytes);
  for (size_t I = 0; I < Text.size(); ++I) {
    unsigned char Lead = Text[I];
    if (Lead < 0x81 || (HasNarrowKana && Lead >= 0xA1 && Lead <= 0xDF))
      continue;
    ++I;
    if (I == Text.size() || static_cast<unsigned char>(Text[I]) < 0x40)
      return std::nullopt;
    if (Text[I] != '\\')
      continue;
    StringRef After = Bytes.substr(I + 1);
    StringRef Line = Bytes.slice(Bytes.rfind('\n', I) + 1, I);
    if (After.starts_with('"') ||
        (Line.contains("//") && After.ltrim(" \t\r").starts_with('\n')))
      Text[I] = '_';
  }
  return Text;
}

/// Spares nearly every file a look at each of its bytes.
static bool mayHoldFalseBackslash(StringRef Bytes) {
  for (size_t At = Bytes.find('\\', 1); At != StringRef::npos;
       At = Bytes.find('\\', At + 1))
    if (!llvm::isASCII(Bytes[At - 1]))
      return true;
  return false;
}

std::optional<std::string> decodeSource(StringRef Bytes) {
  if (isUtf16(Bytes))
    return decodeUtf16(Bytes);
  if (!mayHoldFalseBackslash(Bytes) || json::isUTF8(Bytes))
    return std::nullopt;
  if (std::optional<std::string> Text = hideFalseBackslashes(Bytes, true))
    return Text;
  return hideFalseBackslashes(Bytes, false);
}

std::vector<size_t> lineStarts(StringRef Text) {
  std::vector<size_t> Starts = {0};
  for (size_t I = 0; I < Text.size(); ++I)
    if (Text[I] == '\n' ||
        (Text[I] == '\r' && !Text.substr(I + 1).starts_with('\n')))
      Starts.push_back(I + 1);
  return Starts;
}

StringRef lineAt(StringRef Text, size_t Start) {
  return Text.slice(Start, Text.find_first_of("\r\n", Start));
}

Expected<std::string> readBytes(StringRef Path) {
  // Opening a pipe or a device could wait for ever.
  bool IsRegular = false;
  std::error_code Problem = sys::fs::is_regular_file(Path, IsRegular);
  if (!Problem && !IsRegular)
    return failure("'" + Path + "' is not a regular file");
  auto Buffer = MemoryBuffer::getFile(Path, /*IsText=*/false,
                                      /*RequiresNullTerminator=*/false);
  if (!Buffer)
    return failure("cannot read '" + Path +
                   "': " + Buffer.getError().message());
  return (*Buffer)->getBuffer().str();
}

Expected<std::string> decodeText(StringRef Bytes, StringRef Name) {
  std::string Text = decodeSource(Bytes).value_or(Bytes.str());
  // Compilers put up with the odd null character at the end of a file.
  if (StringRef(Text).take_front(8192).rtrim('\0').contains('\0'))
    return failure("'" + Name + "' is a binary file");
  if (Text.starts_with("\xEF\xBB\xBF"))
    Text.erase(0, 3);
  return Text;
}

Expected<std::string> readText(StringRef Path) {
  Expected<std::string> Bytes = readBytes(Path);
  return Bytes ? decodeText(*Bytes, Path) : std::move(Bytes);
}

} // namespace cudatidy::frontend
