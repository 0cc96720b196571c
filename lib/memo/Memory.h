// Spares a second look at code that has not changed since the last analysis.

#ifndef CUDA_TIDY_MEMO_MEMORY_H
#define CUDA_TIDY_MEMO_MEMORY_H

#include "facts/Statistics.h"
#include "memo/Archive.h"

namespace cudatidy::memo {

/// What one analysis of a file leaves for the next.
struct Notebook {
  /// A hash of all that the results depend on besides the main file: options,
  /// flags, headers, and the code of other files.
  uint64_t Setting = 0;
  std::string Bytes;
};

class Memory {
public:
  /// Without a notebook it recalls nothing, and costs nothing.
  Memory(const facts::Unit &Code, const KnownTypes &Types,
         facts::Statistics &Statistics, std::optional<Notebook> Given);

  /// What \p Compute gives. That must follow from \p Key and from the Closures
  /// in the result, or else from a survey of the unit, and change nothing.
  template <typename Result, typename... Parts>
  Result recall(std::tuple<Parts...> Key,
                llvm::function_ref<Result()> Compute) {
    ++Statistics.Tasks;
    const uint64_t Hash = hashOf(Key).Hash;
    if (Hash == 0)
      return Compute();
    if (const auto Known = Pages.find(Hash); Known != Pages.end()) {
      Archive In(tree(), Types, Known->second);
      Result Recalled{};
      In(Recalled);
      if (In.isWhole()) {
        ++Statistics.TasksRecalled;
        Kept.number(Hash).text(Known->second);
        return Recalled;
      }
    }
    const unsigned Surveys = Code.surveys();
    Result Made = Compute();
    Archive Out(tree(), Types);
    Out(Made);
    if (Out.isWhole() && Surveys == Code.surveys())
      Kept.number(Hash).text(Out.written().bytes());
    return Made;
  }

  /// For a large part of many keys.
  template <typename Part> Digest hashOf(Part &Value) {
    if (!Earlier)
      return {};
    Archive Out(tree(), Types);
    uint64_t Ground = Earlier->Setting + tree().ground();
    Out(Ground, Value);
    return {Out.isWhole() ? Out.written().hash() : 0};
  }

  /// Equal for two parses for the host, if one for the device would show the
  /// same. Zero without a notebook.
  uint64_t hashOfDeviceCode();

  /// The bytes of the next notebook: all that was recalled or computed.
  const std::string &notes() const { return Kept.bytes(); }

private:
  const Landmarks &tree() { return Tree ? *Tree : Tree.emplace(Code); }

  const facts::Unit &Code;
  const KnownTypes &Types;
  facts::Statistics &Statistics;
  const std::optional<Notebook> Earlier;
  llvm::DenseMap<uint64_t, llvm::StringRef> Pages;
  std::optional<Landmarks> Tree;
  RecordWriter Kept;
};

} // namespace cudatidy::memo

#endif
