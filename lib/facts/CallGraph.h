// What each of the project's functions does, itself or through its callees.

#ifndef CUDA_TIDY_FACTS_CALLGRAPH_H
#define CUDA_TIDY_FACTS_CALLGRAPH_H

#include "facts/Unit.h"
#include "models/Standard.h"
#include "clang/AST/ASTContext.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/SetVector.h"
#include <deque>

namespace cudatidy::facts {

/// What a function may do, itself or in any function that it calls.
enum Effect : uint8_t {
  UsesCuda = 1,
  UsesHeap = 2,
  CallsOpaque = 4,
  WritesGlobals = 8,
  MayNotReturn = 16,
};

struct FunctionTraits {
  const clang::FunctionDecl *Function = nullptr;
  /// The number of nodes in its own body.
  unsigned Size = 0;
  bool HasLoop = false;
  /// For a template: whether the unit has an instantiation of it.
  bool IsInstantiated = false;
  uint8_t OwnEffects = 0, Effects = 0;
  /// The members and globals that it names and that can hold a resource.
  llvm::SmallSetVector<const clang::ValueDecl *, 4> NamedMembers;
  llvm::SmallVector<clang::SourceLocation, 1> Launches;
  llvm::SmallSetVector<FunctionTraits *, 4> Callers;
  /// Equal for functions that lead to each other.
  unsigned Ring = 0;

  bool has(Effect Wanted) const { return Effects & Wanted; }
};

class CallGraph {
public:
  explicit CallGraph(const Unit &Code);

  /// Null for a function whose body is not in the project's code.
  const FunctionTraits *of(const clang::FunctionDecl *F) const;

  /// The unit's own functions first, then those reached in other headers.
  const std::deque<FunctionTraits> &functions() const { return Functions; }

  /// The effects of the calls in one statement.
  uint8_t effectsOf(const clang::Stmt &Root) const;

  /// Whether the unit assigns a global or takes its address, or has errors that
  /// may hide that it does.
  bool mayChange(const clang::VarDecl &Global) const;

  const llvm::SetVector<const clang::VarDecl *> &namedGlobals() const {
    return NamedGlobals;
  }

  bool usesCuda() const { return AnyCuda; }
  bool usesManagedMemory() const { return AnyManaged; }
  bool createsStreams() const { return AnyStream; }
  bool launchesKernels() const { return AnyLaunch; }
  /// Whether it gets memory back from the texture or surface that shows it.
  bool readsResourceDescriptors() const { return AnyDescriptor; }

  /// Whether some function of the unit calls one with this action.
  bool does(models::Action Wanted) const {
    return Actions >> static_cast<unsigned>(Wanted) & 1;
  }

  bool hasMain() const { return AnyMain; }
  /// Whether the program asks the device about a capability, and so adapts.
  bool asksAbout(models::Capability Asked) const {
    return Capabilities & (1U << static_cast<unsigned>(Asked));
  }

  /// Equal for two units of which the questions above have the same answers.
  std::array<uint64_t, 9> outline() const {
    return {Capabilities,
            Actions,
            AnyCuda,
            AnyManaged,
            AnyStream,
            AnyLaunch,
            AnyDescriptor,
            AnyMain,
            Code.context().getDiagnostics().hasErrorOccurred()};
  }

private:
  FunctionTraits *add(const clang::FunctionDecl *F);
  void scan(FunctionTraits &Traits);
  void scanName(FunctionTraits &Traits, const clang::ValueDecl &Named,
                bool IsOnlyRead);
  void scanInitializers(const clang::Decl &D);
  void addDestructor(FunctionTraits &Caller, clang::QualType T);
  uint8_t directEffects(const clang::Stmt &S) const;
  void propagate();
  void findRings();

  const Unit &Code;
  std::deque<FunctionTraits> Functions;
  llvm::DenseMap<const clang::FunctionDecl *, FunctionTraits *> Index;
  llvm::SetVector<const clang::VarDecl *> NamedGlobals, WrittenGlobals;
  unsigned Capabilities = 0;
  uint64_t Actions = 0;
  bool AnyCuda = false, AnyManaged = false, AnyStream = false,
       AnyLaunch = false, AnyDescriptor = false, AnyMain = false;
};

/// The function that a call or a construction runs, if that is known.
const clang::FunctionDecl *calleeOf(const clang::Stmt &S);

/// Whether a function can run only on the device.
bool isDeviceOnly(const clang::FunctionDecl &F);

} // namespace cudatidy::facts

#endif
