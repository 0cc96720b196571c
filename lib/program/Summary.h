// What other files need to know of one source file: the functions that it
// defines, what they name, and their bodies in portable form.

#ifndef CUDA_TIDY_PROGRAM_SUMMARY_H
#define CUDA_TIDY_PROGRAM_SUMMARY_H

#include "program/Node.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringMap.h"
#include <memory>

namespace clang {
class ASTContext;
} // namespace clang

namespace cudatidy::program {

/// What one file takes in from others, in statements and expressions.
constexpr std::int64_t RoomForCallees = 8000, RoomForCallers = 4000;

/// A function of the project, or a member or global that can hold a resource.
struct Symbol {
  enum Flag : std::uint16_t {
    /// Other files can name it.
    IsExternal = 1 << 0,
    /// The file has its body.
    IsDefined = 1 << 1,
    /// Other files get it from here, and have no copy of their own.
    IsExported = 1 << 2,
    /// It stands in the file itself, or is exported from one of its headers.
    IsOwn = 1 << 3,
    /// It uses CUDA, itself or through functions of the same file.
    UsesCuda = 1 << 4,
    /// It takes or returns a pointer that may be to a buffer.
    HandlesBuffers = 1 << 5,
    IsVirtual = 1 << 6,
    /// What it does may depend on a number or a pointer that it is given.
    TakesValues = 1 << 7,
    /// This file registers it with a framework, which may pass it anything.
    IsOperator = 1 << 8,
  };

  std::string Identity;
  /// The words by which the index knows it: its own, and its class's or
  /// namespace's.
  std::string Name, Scope;
  /// For a member: the file that defines its class.
  std::string ClassFile;
  std::uint16_t Flags = 0;

  /// Body is zero unless all of it could be put into portable form.
  NodeId Declaration = 0, Body = 0;
  /// The number of its statements and expressions.
  std::uint32_t Size = 0;
  std::uint64_t Digest = 0;
  /// Positions among the summary's symbols. Stores are those of the holders
  /// that it does more with than read.
  std::vector<std::uint32_t> Callees, Holders, Stores;

  bool is(Flag Wanted) const { return Flags & Wanted; }
};

/// The bytes of the summary of a parsed file.
std::string summarise(clang::ASTContext &Context);

std::string encodeSummary(llvm::ArrayRef<Symbol> Symbols,
                          llvm::ArrayRef<Node> Nodes);

class Summary {
public:
  /// \p Bytes are what summarise gave for \p File.
  Summary(std::string File, std::string Encoded);
  Summary(const Summary &) = delete;
  Summary &operator=(const Summary &) = delete;

  const std::string &file() const { return File; }
  llvm::StringRef bytes() const { return Bytes; }
  llvm::ArrayRef<Symbol> symbols() const { return Symbols; }
  /// The external symbol of that identity, or null.
  const Symbol *find(llvm::StringRef Identity) const {
    return External.lookup(Identity);
  }
  /// The functions of this file that call or name one of its symbols.
  llvm::ArrayRef<const Symbol *> usersOf(const Symbol &Used) const {
    return Users[&Used - Symbols.data()];
  }
  /// Whether any other file can matter to this one.
  bool reachesOut() const;
  /// For Node::decode, by NodeId.
  std::vector<llvm::StringRef> nodes() const;

private:
  std::string File, Bytes;
  std::vector<Symbol> Symbols;
  std::vector<llvm::SmallVector<const Symbol *, 1>> Users;
  llvm::StringMap<const Symbol *> External;
  llvm::StringRef Nodes;
};

} // namespace cudatidy::program

#endif
