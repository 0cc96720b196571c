// Gives clangd the commands that cuda-tidy would parse CUDA files with.

#ifndef CUDA_TIDY_EDITOR_COMMANDS_H
#define CUDA_TIDY_EDITOR_COMMANDS_H

#include "frontend/Planner.h"
#include "clang/Tooling/CompilationDatabase.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Chrono.h"
#include "llvm/Support/Error.h"
#include <chrono>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

namespace cudatidy::editor {

/// For any number of threads.
class Commands {
public:
  /// Replaces the command that clangd found or guessed for File, unless it is
  /// good as it is or File has nothing to do with CUDA.
  void adapt(clang::tooling::CompileCommand &Command, llvm::StringRef File);

  /// Whether File's last command named a Tegra architecture.
  bool targetsTegra(llvm::StringRef File);

private:
  using Clock = std::chrono::steady_clock;

  struct Adapted {
    /// Empty to keep clangd's command.
    std::vector<std::string> Arguments;
    bool TargetsTegra = false;
  };

  /// clangd asks at every keystroke, and planning reads many files.
  struct Remembered {
    Adapted Result;
    std::vector<std::string> Given;
    llvm::sys::TimePoint<> Saved;
    Clock::time_point Expires;
  };

  llvm::Expected<Adapted> plan(const clang::tooling::CompileCommand &Given,
                               llvm::StringRef File);
  llvm::Error renewPlanner();

  std::mutex Lock;
  llvm::StringMap<Remembered> ByFile;
  std::string SupportDirectory;
  std::optional<frontend::Planner> Planner;
  Clock::time_point PlannerExpires;
};

} // namespace cudatidy::editor

#endif
