// One application of a model to a call.

#ifndef CUDA_TIDY_FLOW_EFFECTS_LANGUAGE_MODELRUN_H
#define CUDA_TIDY_FLOW_EFFECTS_LANGUAGE_MODELRUN_H

#include "flow/effects/Calls.h"
#include "flow/effects/language/Language.h"
#include "models/Lookup.h"

namespace cudatidy::flow {

/// What an expression of a model stands for: a place, a value or only a type.
/// With none of them it is absent, as an argument that the call lacks.
struct Term {
  const Place *At = nullptr;
  Value Is;
  clang::QualType Type;
  /// The code that it comes from.
  const clang::Expr *Source = nullptr;
  models::FieldType Holds = models::FieldType::Number;

  bool hasValue() const { return At || !Is.isUndefined(); }
};

class ModelRun {
public:
  /// \p At is where the call stands, which a destructor's has no expression to
  /// tell.
  ModelRun(Machine &M, const Invocation &Call, clang::SourceLocation At);

  /// Gives the call's result.
  Value run(const models::Model &Applied);
  void run(llvm::ArrayRef<models::Effect> Effects);

private:
  // Terms.cpp
  Term termOf(const Argument &Given) const;
  Term evaluate(const models::Expression &E);
  Term argument(const models::Expression &E);
  Term result();
  Term global(llvm::StringRef Name);
  Term member(const Term &Object, llvm::StringRef Name);
  Term ghost(Term Object, const models::Expression &Field);
  Term operation(const models::Expression &E);
  Term logic(const models::Expression &E);
  Term builtin(const models::Expression &E);
  Term templateArgument() const;
  Term product(const Term &List);
  Term address(const Term &Of);
  bool hasType(const Term &Of, llvm::StringRef Name) const;
  Value read(const Term &From);
  Value read(const models::Expression &E) { return read(evaluate(E)); }
  std::optional<bool> truthOf(const models::Expression &E);
  Value unknown(clang::QualType Type = {});

  // Verbs.cpp
  void applyCases(const models::Model &Applied);
  void apply(const models::Effect &Does);
  void set(const models::Expression &Target, const Term &To);
  void copy(const models::Effect &Does);
  void make(const Term &Target);
  void forget(const Term &Target);
  void keep(const Term &Target);
  void like(const models::Effect &Does);
  void tell(const models::Effect &Does);

  // Memory.cpp
  void allocate(const models::Effect &Does);
  void locate(const models::Effect &Does);
  void release(const models::Effect &Does);
  const Polynomial *extentOf(const models::Effect &Does, bool SetsPitch);
  void touch(const models::Effect &Does);
  void gather(const models::Effect &Does, const Term &Pointer);
  void separate(const models::Effect &Does);
  Term lane();
  void queue(const Term &Stream);
  void wait(const models::Expression &Stream);
  /// Carries out the reads and writes that have been gathered, as one call.
  void flush();
  Argument argumentOf(const Term &Given);
  models::Function describe() const;

  Machine &M;
  const Invocation &Call;
  clang::SourceLocation At;
  models::Lookup &Models;
  /// What `$0` and the others stand for.
  llvm::SmallVector<Term, 6> Arguments;
  llvm::StringMap<Term> Locals;
  Term Result;
  /// Tells apart the unknowns that one call makes.
  int64_t NextTag = 16;
  unsigned Depth = 0;
  const Symbol *Lane = nullptr;
  std::optional<std::pair<models::Function, Invocation>> Gathered;
};

/// The type of an argument before its conversion to a base class or `void *`.
clang::QualType writtenType(const clang::Expr &Given);

// Objects.cpp

/// The part that stands for a ghost field.
const Place *ghostOf(const Machine &M, const Place *Object,
                     llvm::StringRef Field);

/// Where the fields of a shared object are.
const Place *sharedFieldsOf(Machine &M, const Place *Handle);

/// Points \p Holder at new fields, which end when nothing holds them.
void makeFields(Machine &M, const Place *Holder, const void *Site, int64_t Tag,
                clang::SourceLocation At);

/// Stores \p New, and ends what the place was the last to hold.
void replaceHeld(Machine &M, const Place *Holder, Value New,
                 clang::SourceLocation At);

void copyObject(Machine &M, const Place *Into, const Place *From,
                clang::QualType Type, clang::SourceLocation At);

void moveObject(Machine &M, const Place *Into, const Place *From,
                clang::QualType Type, clang::SourceLocation At);

/// Null unless the class names it in full.
const models::Model *namedMethod(const models::ClassModel &Class,
                                 llvm::StringRef Name);

/// The part of a shared object that points to its fields.
inline constexpr llvm::StringLiteral SharedPart = "<shared>";

} // namespace cudatidy::flow

#endif
