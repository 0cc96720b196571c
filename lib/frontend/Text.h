// Text files in the encodings that editors save them in.

#ifndef CUDA_TIDY_FRONTEND_TEXT_H
#define CUDA_TIDY_FRONTEND_TEXT_H

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"
#include <optional>
#include <string>

namespace cudatidy::frontend {

/// The text that Clang should see, where that is not the file's own bytes.
/// UTF-16 becomes UTF-8; in any other encoding every byte keeps its offset.
std::optional<std::string> decodeSource(llvm::StringRef Bytes);

bool isUtf16(llvm::StringRef Bytes);

/// UTF-8 text in the byte order of Original, which is UTF-16, and with its
/// byte order mark if it has one.
std::string encodeUtf16Like(llvm::StringRef Original, llvm::StringRef Text);

/// The bytes of a regular file.
llvm::Expected<std::string> readBytes(llvm::StringRef Path);

/// A file's decoded text with no byte order mark. A binary file is an error.
llvm::Expected<std::string> readText(llvm::StringRef Path);

} // namespace cudatidy::frontend

#endif
