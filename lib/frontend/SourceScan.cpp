#include "frontend/SourceScan.h"
#include "frontend/BuildSwitches.h"
#include "clang/Basic/LangOptions.h"
#include "clang/Lex/Lexer.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace cudatidy::frontend {

CudaTraits &CudaTraits::operator|=(const CudaTraits &Other) {
  UsesCuda |= Other.UsesCuda;
  UsesRuntimeApi |= Other.UsesRuntimeApi;
  UsesDriverApi |= Other.UsesDriverApi;
  HasDeviceCode |= Other.HasDeviceCode;
  TestsArchitecture |= Other.TestsArchitecture;
  AsksToolkitForSide |= Other.AsksToolkitForSide;
  UsesTextureReferences |= Other.UsesTextureReferences;
  return *this;
}

static bool hasApiPrefix(StringRef Name, StringRef Prefix) {
  return Name.consume_front(Prefix) && !Name.empty() &&
         llvm::isUpper(Name.front());
}

static bool isLibraryName(StringRef Name) {
  static constexpr StringRef Libraries[] = {
      "cublas", "cudnn", "cufft", "curand", "cusolver", "cusparse", "cutensor",
      "nccl",   "npp",   "nppi",  "npps",   "nvjpeg",   "nvrtc"};
  return Name == "thrust" || llvm::any_of(Libraries, [&](StringRef Prefix) {
           return hasApiPrefix(Name, Prefix);
         });
}

bool isCudaName(StringRef Name) {
  return hasApiPrefix(Name, "cuda") || hasApiPrefix(Name, "cu") ||
         isLibraryName(Name);
}

static bool isCudaHeaderName(StringRef Name) {
  return Name == "cuda.h" || Name.starts_with("cuda_") ||
         Name.starts_with("cuda/") || Name.starts_with("thrust/") ||
         Name.starts_with("cub/");
}

namespace {

class Scanner {
public:
  Scanner(const std::string &Text, const LangOptions &Options)
      : Tokens(SourceLocation(), Options, Text.data(), Text.data(),
               Text.data() + Text.size()) {}

  SourceScan run() {
    advance();
    while (Current.isNot(tok::eof)) {
      if (Current.is(tok::hash) && Current.isAtStartOfLine())
        readDirective();
      else if (Current.is(tok::raw_identifier))
        readIdentifier();
      else
        readOtherToken();
    }
    Scan.Traits.UsesCuda |= Scan.Traits.UsesRuntimeApi ||
                            Scan.Traits.UsesDriverApi ||
                            Scan.Traits.HasDeviceCode;
    return std::move(Scan);
  }

private:
  void advance() { Tokens.LexFromRawLexer(Current); }

  StringRef identifier() const {
    return Current.is(tok::raw_identifier) ? Current.getRawIdentifier() : "";
  }

  void readOtherToken() {
    Scan.Traits.HasDeviceCode |= Current.is(tok::lesslessless);
    bool IsShift = Current.is(tok::lessless);
    advance();
    Scan.Traits.HasDeviceCode |= IsShift && Current.is(tok::less);
  }

  void readIdentifier() {
    StringRef Name = identifier();
    advance();
    CudaTraits &Traits = Scan.Traits;
    if (Name.starts_with("__")) {
      Traits.HasDeviceCode |=
          llvm::is_contained({"__global__", "__shared__", "__constant__",
                              "__managed__", "__device__", "__syncthreads"},
                             Name);
      Traits.TestsArchitecture |= Name == "__CUDA_ARCH__";
    } else if (Name == "operator" &&
               Current.isOneOf(tok::lesslessless, tok::lessless)) {
      advance(); // `operator<<<T>` is no launch.
    } else if (Name.starts_with("NV_IF_") || Name == "NV_DISPATCH_TARGET" ||
               Name == "CUB_PTX_ARCH") {
      Traits.AsksToolkitForSide = true;
    } else if (Name == "main") {
      Scan.HasMain |= Current.is(tok::l_paren);
    } else if (Name == "texture" || Name == "surface") {
      Traits.UsesTextureReferences |= Current.is(tok::less);
    } else if (Name == "textureReference" || Name == "surfaceReference" ||
               Name.starts_with("cudaBindTexture") ||
               Name == "cudaUnbindTexture") {
      Traits.UsesTextureReferences = Traits.UsesRuntimeApi = true;
    } else {
      // A project may well have a variable named cudaVersion.
      Traits.UsesCuda |= hasApiPrefix(Name, "cuda");
      Traits.UsesRuntimeApi |=
          hasApiPrefix(Name, "cuda") &&
          (Current.is(tok::l_paren) || Name.ends_with("_t") ||
           Name == "cudaDeviceProp");
      Traits.UsesDriverApi |=
          (hasApiPrefix(Name, "cu") && Current.is(tok::l_paren)) ||
          Name == "CUresult" || Name == "CUdeviceptr";
      Traits.UsesCuda = Traits.UsesCuda || isLibraryName(Name);
    }
  }

  void readDirective() {
    advance();
    if (Current.isAtStartOfLine())
      return;
    StringRef Name = identifier();
    // An include guard is a first `#if` with a `#define` right after it.
    if (++Directives == 2 && Depth == 1 && Name == "define")
      Depth = 0;
    if (Name.starts_with("if"))
      ++Depth;
    else if (Name == "endif" && Depth > 0)
      --Depth;
    else if (Name == "include" || Name == "include_next")
      readInclusion();
  }

  void readInclusion() {
    StringRef Rest(Tokens.getBufferLocation(),
                   Tokens.getBuffer().end() - Tokens.getBufferLocation());
    StringRef Line = Rest.split('\n').first.trim();
    bool IsAngled = Line.consume_front("<");
    if (!IsAngled && !Line.consume_front("\"")) {
      Scan.HasComputedInclusion = true;
      return;
    }
    StringRef Name = Line.split(IsAngled ? '>' : '"').first;
    Scan.Traits.UsesCuda |= isCudaHeaderName(Name);
    if (!Name.empty())
      Scan.Inclusions.push_back({Name.str(), IsAngled, Depth > 0});
  }

  Lexer Tokens;
  Token Current{};
  SourceScan Scan;
  unsigned Directives = 0, Depth = 0;
};

} // namespace

SourceScan scanSource(const std::string &Text) {
  LangOptions Options;
  Options.CPlusPlus = Options.CPlusPlus11 = Options.CPlusPlus14 = true;
  Options.CUDA = Options.LineComment = Options.RawStringLiterals = true;
  SourceScan Scan = Scanner(Text, Options).run();
  if (Scan.Traits.UsesCuda)
    Scan.Switches = switchesAroundCuda(Text);
  return Scan;
}

} // namespace cudatidy::frontend
