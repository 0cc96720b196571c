// Turns the result of an analysis into bytes, and back in a later parse.

#ifndef CUDA_TIDY_MEMO_ARCHIVE_H
#define CUDA_TIDY_MEMO_ARCHIVE_H

#include "memo/Fields.h"
#include "memo/Landmarks.h"
#include "memo/Record.h"
#include "symbolic/Formula.h"
#include <any>
#include <variant>

namespace cudatidy::memo {

class Archive;

/// The types that a std::any may hold, by the names that typeid gives.
using KnownTypes = llvm::StringMap<void (*)(Archive &, std::any &)>;

/// In a key or a result: it holds only while this function, and all that it
/// leads to, stay as they are. A plain pointer asks that of the function alone.
struct Closure {
  const clang::FunctionDecl *Of = nullptr;
};

/// Stands in a key for a larger part. Zero if something in that had no name.
struct Digest {
  uint64_t Hash = 0;
};

/// One call either writes its arguments or reads them, so the two cannot get
/// out of step. It takes numbers, strings, containers, plain structs, classes
/// with a method `transfer(Archive &)`, and whatever Landmarks has a name for.
class Archive {
public:
  Archive(const Landmarks &Tree, const KnownTypes &Types)
      : Tree(Tree), Types(Types) {}
  /// To read. A StringRef will point into \p Bytes.
  Archive(const Landmarks &Tree, const KnownTypes &Types, llvm::StringRef Bytes)
      : Tree(Tree), Types(Types), In(Bytes) {}

  template <typename... Parts> void operator()(Parts &...Each) {
    (transfer(Each), ...);
  }

  /// False once something had no name, or a name meant nothing.
  bool isWhole() const { return IsWhole; }
  const RecordWriter &written() const { return Out; }

  template <typename Held>
  static void transferAny(Archive &With, std::any &Value) {
    With(Value.has_value() ? std::any_cast<Held &>(Value)
                           : Value.emplace<Held>());
  }

private:
  void number(uint64_t &Value);
  void node(const void *&Pointer);
  void transfer(llvm::StringRef &Text);
  void transfer(std::string &Text);
  void transfer(double &Value);
  void transfer(std::any &Value);
  void transfer(Closure &Read);
  void transfer(Digest &Part);
  void transfer(clang::SourceLocation &At);
  void transfer(clang::CharSourceRange &Text);
  void transfer(clang::QualType &Type);
  /// An owner must come before its formulas.
  void transfer(std::shared_ptr<const symbolic::Formulas> &Owner);
  void transfer(symbolic::Formula &Part);

  template <typename Node> void transfer(const Node *&Pointer) {
    const void *Plain = Pointer;
    node(Plain);
    Pointer = static_cast<const Node *>(Plain);
  }

  template <typename First, typename Second>
  void transfer(std::pair<First, Second> &Both) {
    (*this)(const_cast<std::remove_const_t<First> &>(Both.first), Both.second);
  }

  template <typename... Parts> void transfer(std::tuple<Parts...> &All) {
    std::apply(*this, All);
  }
  template <typename Item, size_t Size>
  void transfer(std::array<Item, Size> &All) {
    std::apply(*this, All);
  }

  template <typename Held> void transfer(std::optional<Held> &Value) {
    bool IsSet = Value.has_value();
    transfer(IsSet);
    if (IsSet)
      transfer(Value ? *Value : Value.emplace());
  }

  template <typename... Choices>
  void transfer(std::variant<Choices...> &Value) {
    size_t Index = Value.index();
    transfer(Index);
    if (In)
      Value = std::array{std::variant<Choices...>(Choices{})...}[Index];
    std::visit(*this, Value);
  }

  template <typename Items> void transferItems(Items &All) {
    size_t Count = All.size();
    transfer(Count);
    using Item = typename Items::value_type;
    if (!In)
      for (const Item &Each : All)
        transfer(const_cast<Item &>(Each));
    for (; In && IsWhole && Count != 0; --Count) {
      auto Next = [] {
        if constexpr (requires { typename Items::mapped_type; })
          return std::pair<typename Items::key_type,
                           typename Items::mapped_type>();
        else
          return Item();
      }();
      transfer(Next);
      if constexpr (requires { All.push_back(std::move(Next)); })
        All.push_back(std::move(Next));
      else
        All.insert(std::move(Next));
    }
  }

  template <typename Other> void transfer(Other &Value) {
    if constexpr (std::is_integral_v<Other> || std::is_enum_v<Other>) {
      auto Wide = static_cast<uint64_t>(Value);
      number(Wide);
      Value = static_cast<Other>(Wide);
    } else if constexpr (requires { Value.transfer(*this); }) {
      Value.transfer(*this);
    } else if constexpr (requires { Value.begin(); }) {
      transferItems(Value);
    } else {
      visitFields(Value, *this);
    }
  }

  const Landmarks &Tree;
  const KnownTypes &Types;
  std::optional<RecordReader> In;
  RecordWriter Out;
  bool IsWhole = true;
  /// Those of the latest owner, by Node::Number.
  std::vector<symbolic::Formula> Formulas;
};

} // namespace cudatidy::memo

#endif
