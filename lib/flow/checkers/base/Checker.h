// The base of every checker. A checker hears events and reports; it sees the
// machine as constant, so it cannot change what the program does.

#ifndef CUDA_TIDY_FLOW_CHECKERS_BASE_CHECKER_H
#define CUDA_TIDY_FLOW_CHECKERS_BASE_CHECKER_H

#include "flow/checkers/base/Findings.h"
#include "flow/checkers/base/Stories.h"
#include "flow/effects/Events.h"
#include "flow/effects/Runtime.h"
#include "flow/effects/Space.h"
#include "flow/engine/Machine.h"
#include "flow/engine/Naming.h"

namespace cudatidy::flow {

/// Lives for the run of one outermost function. Its own members are therefore
/// common to all paths; what belongs to one path goes through remember().
class Checker {
public:
  explicit Checker(Machine &M)
      : M(M), Events(M.Events), Path(M.Now.Remembered) {}
  virtual ~Checker() = default;

  Findings Found;

protected:
  /// For constructors: \p Handler is to be called for events of its type.
  template <typename Self, typename Event>
  void hear(void (Self::*Handler)(const Event &)) {
    Events.subscribe<Event>(
        [Listener = static_cast<Self *>(this), Handler](const Event &Raised) {
          (Listener->*Handler)(Raised);
        });
  }

  /// See CheckerStates for what \p T must have.
  template <typename T> const T &recall() const { return Path.get<T>(); }
  template <typename T> void remember(T New) { Path.set(std::move(New)); }

  /// Starts a finding about \p Subject, whose Source names the pointer, at
  /// \p At. If a caller passed the pointer in, the finding stands at that call
  /// instead, but never outside the function that holds \p Within. Null if it
  /// was made before, or if only a join leads here.
  Finding *report(std::any Fault, const clang::Expr &At,
                  const Argument &Subject, const clang::Expr *Within = nullptr);
  /// The same for an access, with the story of its pointer.
  Finding *report(std::any Fault, const Access &What,
                  const clang::Expr *Within = nullptr);
  /// Starts a finding that stands at \p At whoever called. \p Of is the
  /// allocation that it takes to have succeeded.
  Finding *reportAt(std::any Fault, clang::SourceLocation At,
                    std::string Subject, uint8_t Rank = 0,
                    const Origin *Of = nullptr);

  /// The same at a call or an expression, with the calls that lead to it.
  Finding *reportHere(std::any Fault, const clang::Expr &At,
                      std::string Subject = {});

  /// Says what this path needs in place of \p Old; nothing, if it is right. A
  /// fix is safe only if every path that passes needs the same.
  void need(const clang::Expr &Old, llvm::StringRef New = {});
  /// Adds a fix, unless \p Old is in the body of a macro or the finding stands
  /// at a call of the helper that holds it. \p IsSure is false if the author
  /// may have meant something else.
  void offerFix(Finding &Made, const clang::Expr &Old, llvm::StringRef New,
                bool IsSure);

  const Machine &M;

private:
  /// By kind, place, the place blamed, the subject and the rank.
  using Sighting = std::tuple<std::type_index, const void *, const void *,
                              const void *, uint8_t>;
  bool isNew(const Sighting &Key, const Origin *Of);

  EventBus &Events;
  CheckerStates &Path;
  std::set<Sighting> Seen;
};

template <typename Kind> std::unique_ptr<Checker> makeChecker(Machine &M) {
  return std::make_unique<Kind>(M);
}

} // namespace cudatidy::flow

#endif
