// How Clang is to parse one file.

#ifndef CUDA_TIDY_FRONTEND_COMMAND_H
#define CUDA_TIDY_FRONTEND_COMMAND_H

#include "frontend/BuildFlags.h"
#include "frontend/IncludeSearch.h"
#include "frontend/Toolkit.h"
#include <cstdint>
#include <string>
#include <vector>

namespace cudatidy::frontend {

enum class Side : std::uint8_t {
  Host,
  Device,
  /// The host's parse, with `__CUDA_ARCH__` defined after the standard and
  /// toolkit headers. Those declare for the host nearly all that they do for
  /// the device, and so need not be precompiled twice.
  DeviceAfterHost,
};

/// What all commands on this machine have in common.
struct Environment {
  std::string ResourceDirectory;
  std::string SupportDirectory;
  /// Where Clang looks for the C and C++ libraries.
  std::vector<std::string> SystemDirectories;
};

struct Command {
  /// Absolute, like every path in the arguments.
  std::string File;
  /// Its bytes, if those are not on the disk.
  std::optional<std::string> Text;
  Language Lang = Language::Cuda;
  BuildFlags Flags;
  IncludeClosure Closure;
  /// Has no directories if none was found; Planner::toolkitFor tells why.
  Toolkit Cuda;
  Environment Machine;
  /// Where the flags came from, in words.
  std::string Origin;
  /// The build compiles this very file.
  bool HasOwnEntry = false;

  /// Clang's whole command line, from the program's name to the file's.
  std::vector<std::string> arguments(Side Which = Side::Host) const;

  /// The part of it that the compatibility header depends on. Many files have
  /// this in common.
  std::vector<std::string> sharedArguments(Side Which) const;

  /// Names all that a parse depends on, but for the files that it reads.
  std::string key(Side Which = Side::Host) const;

  /// Paths that must lead to another file. Only SourceFileSystem can do that.
  FileAliases aliases() const;
  FileAliases sharedAliases() const;

  /// If not, no check can have anything to say.
  bool usesCuda() const;
  bool needsDevicePass() const;
  /// Whether Side::DeviceAfterHost, if it has no errors, is as good as
  /// Side::Device.
  bool mayShareHostHeaders() const;
  /// Some architecture is that of a Jetson before Thor.
  bool lacksConcurrentManagedAccess() const;
  bool targetsArm() const;
};

} // namespace cudatidy::frontend

#endif
