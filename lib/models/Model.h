// The effect language: what a function does, as plain data. docs/models.md
// describes how it is written.

#ifndef CUDA_TIDY_MODELS_MODEL_H
#define CUDA_TIDY_MODELS_MODEL_H

#include "models/Expression.h"
#include "models/Function.h"
#include <map>
#include <optional>

namespace cudatidy::models {

using Names = std::vector<std::string>;

enum class Verb : uint8_t {
  Set, ///< The place Target gets Value.
  /// The place Target becomes a copy of the object Value or, with Items, of so
  /// many values from Value on.
  Copy,
  /// The shared object or the pointer Target gets fields of its own, all
  /// unknown.
  Make,
  Forget, ///< Anything may have been stored in the place Target.
  Assume, ///< The call returns only if Target is not zero.
  /// The place Target gets a new resource of Type and Bytes, which OwnedBy
  /// releases.
  Allocate,
  /// The pointer Target leads to memory that exists already: Bytes of Type.
  Locate,
  Release, ///< Of the pointer or handle Target.
  Keep,    ///< Others may now keep or release what Target leads to.
  Use,     ///< Target must be alive.
  /// Bytes behind the pointer Target, on the side Where. Unless that is the
  /// CPU, they belong to the latest Queue.
  Read,
  Write,
  /// The Bytes behind the pointer Target must not overlap those behind Value.
  Separate,
  Queue, ///< Work begins on the stream Target; 0 is the default stream.
  /// For the stream Target, for `all` work, or for that on all `lanes`.
  Wait,
  SelectDevice, ///< The thread's current device becomes Target.
  Tell,         ///< Tells the checkers the fact Says about With.
  /// Does what the model of the function Name would, given With if there is any
  /// and else the arguments of this call.
  Like,
  Stop, ///< The call does not return.
};

/// What a call means for a strided array, which is the first of an effect's
/// With.
enum class Fact : uint8_t {
  /// The code takes its address. Then follow that address, whether the array is
  /// dense, is a view with gaps, and has one element, the size of an element,
  /// and whether that is a floating-point number.
  RawPointer,
  DenseCopy,
  Strides,    ///< The code asks for them.
  LayoutTest, ///< The code asks whether it is dense.
};

/// Who releases what a function allocates.
enum class Owner : uint8_t {
  Caller,
  Object, ///< The last modelled object that holds it in a field.
  Cache,  ///< The same, but it stays intact until the library next allocates.
  Library,
};

struct ResourceType {
  /// What users call it, as in "cuBLAS handle".
  std::string Noun;
  /// None for memory that may be on either side.
  std::optional<Resource> Kind;
  /// Every function that may release it, the usual one first.
  Names ReleasedBy;
  /// Functions that do nothing but create one through their first argument.
  Names CreatedBy;
  /// Its release does not wait for the device.
  bool IsReleasedPromptly = false;
};

/// An effect whose Target names something that the call lacks does nothing.
struct Effect {
  Verb Does = Verb::Use;
  Expression Target, Value;
  /// It happens only where the path has shown that this is not zero.
  Expression If;
  /// With Rows, the bytes of one row. An allocator stores into Pitch.
  Expression Bytes, Rows, Pitch;
  Expression Items;
  /// For memory that is located: the device that it is on.
  Expression Device;
  Side Where = Side::Either;
  ResourceType Type;
  Owner OwnedBy = Owner::Caller;
  Fact Says = Fact::RawPointer;
  std::string Name;
  std::vector<Expression> With;
};

/// The first case applies whose guard the path has shown to hold.
struct Case {
  /// Absent for a case that always applies.
  Expression When;
  /// In order. Each sees what those before it have stored.
  std::vector<Effect> Effects;
};

/// What a function does beyond its effects.
enum class Rest : uint8_t {
  Nothing, ///< It does not wait, keeps nothing and changes nothing.
  Borrows, ///< It may change what it is given, but does not wait.
  Unknown, ///< All that a function without a body or a model may do.
};

/// Which functions a framework calls. Their Contract holds when they begin.
enum class Entry : uint8_t {
  None,
  Arguments, ///< Those that are given to this function.
  Overrides, ///< Those that override this method.
};

struct Model {
  /// Qualified, without template arguments. A `*` stands for any text.
  Names Of;
  /// If set, it is only for calls with so many arguments.
  std::optional<unsigned> Arguments;
  /// A first argument of this type is not counted by `$0`, `$1` and so on.
  std::string Skips;
  std::vector<Case> Cases;
  Rest Also = Rest::Nothing;
  /// Whether a function that calls it is worth following.
  bool UsesCuda = false;
  Entry Enters = Entry::None;
  std::vector<Effect> Contract;

  // Only for rows: see Function.
  Action Does = Action::None;
  Timing When = Timing::Immediate;
  std::map<Position, Role> Roles;
  std::optional<bool> ReturnsStatus;
};

/// Whether its own effects make a stream, or work beside CUDA's streams.
bool makesStream(const Model &Of);

/// Copies, moves and assignments carry its fields over, unless it has a model
/// for them.
struct ClassModel {
  /// It also stands for the classes derived from these.
  Names Of;
  /// Whether copies share their fields, as two handles of one tensor do.
  bool IsShared = false;
  /// Whether it holds an object of its first template argument in its own
  /// place, as std::optional does.
  bool Wraps = false;
  /// The ghost fields that a copy carries over.
  Names Fields;
  /// With unqualified names: `size`, `operator=`, and also `constructor`,
  /// `copy-of`, `destructor` and `conversion`. The model of a data member
  /// applies wherever the member is named.
  std::vector<Model> Methods;
};

/// What a class is whose behaviour is code. See Class in Standard.h.
enum class Nature : uint8_t {
  Vector,
  Array,
  List, ///< A view of elements that are elsewhere.
  SoleOwner,
  SharedOwner,
  Iterator,
  Thread,
  Dimensions,     ///< Of a grid or a block.
  PlainAllocator, ///< A vector with it has its elements in pageable memory.
  PlainDeleter,   ///< It calls `delete`.
};

struct NativeClass {
  Names Of;
  Nature Is = Nature::Vector;
};

enum class Operation : uint8_t;

struct NativeFunction {
  Names Of;
  /// If set, it is only for functions with so many parameters.
  std::optional<unsigned> Arguments;
  Operation Does{};
};

/// The classes and functions whose behaviour is code.
struct NativeNames {
  /// The namespaces of the C++ library.
  Names Standard;
  std::vector<NativeClass> Classes;
  std::vector<NativeFunction> Methods, Functions;
};

/// One file of models.
struct ModelFile {
  /// How the qualified names in it begin. A built-in file is read only for a
  /// unit that uses such a name.
  Names Prefixes;
  /// Every ghost field that the file uses.
  std::map<std::string, FieldType> Fields;
  std::vector<ResourceType> Resources;
  /// C functions whose effects are plain enough for an Function.
  std::vector<Model> Rows;
  std::vector<Model> Functions;
  std::vector<ClassModel> Classes;
  /// Only one built-in file has them.
  std::optional<NativeNames> Native;
};

} // namespace cudatidy::models

#endif
