#include "kernel/Intrinsics.h"
#include "llvm/ADT/StringSwitch.h"
#include <array>

using llvm::StringRef;

namespace cudatidy::kernel {
namespace {

using Kind = Intrinsic::Kind;
constexpr uint8_t First = 1, Second = 2, Third = 4;

struct Row {
  /// A trailing * stands for any ending. The first row that fits counts.
  llvm::StringLiteral Name;
  Intrinsic Does;
};

constexpr auto Table = std::to_array<Row>({
    {"__syncthreads*", {Kind::BlockBarrier}},
    {"__syncwarp", {Kind::WarpBarrier}},
    {"sync", {Kind::GroupBarrier}},
    {"__shfl*", {Kind::WarpExchange}},
    {"__ballot*", {Kind::WarpExchange}},
    {"__any*", {Kind::WarpExchange}},
    {"__all*", {Kind::WarpExchange}},
    {"__match*", {Kind::WarpExchange}},
    {"__reduce*", {Kind::WarpExchange}},
    {"__barrier*", {Kind::Wait}},
    {"__nvvm_bar*", {Kind::Wait}},
    {"__mbarrier*", {Kind::Wait}},
    {"__cluster_barrier*", {Kind::Wait}},
    {"__pipeline_wait*", {Kind::Wait}},

    {"this_thread_block", {Kind::ThisBlock}},
    {"this_grid", {Kind::ThisGrid}},
    {"tiled_partition", {Kind::Partition}},
    {"thread_rank", {Kind::GroupRank}},
    {"size", {Kind::GroupSize}},
    {"num_threads", {Kind::GroupSize}},
    {"thread_index", {Kind::GroupThreadIndex}},
    {"group_index", {Kind::GroupBlockIndex}},
    {"group_dim", {Kind::GroupBlockShape}},
    {"dim_threads", {Kind::GroupBlockShape}},
    {"meta_group_rank", {Kind::TileRank}},
    {"meta_group_size", {Kind::TileCount}},

    {"atomicAdd*", {Kind::Atomic, First, First}},
    {"atomicSub*", {Kind::Atomic, First, First}},
    {"atomicExch*", {Kind::Atomic, First, First}},
    {"atomicMin*", {Kind::Atomic, First, First}},
    {"atomicMax*", {Kind::Atomic, First, First}},
    {"atomicInc*", {Kind::Atomic, First, First}},
    {"atomicDec*", {Kind::Atomic, First, First}},
    {"atomicCAS*", {Kind::Atomic, First, First}},
    {"atomicAnd*", {Kind::Atomic, First, First}},
    {"atomicOr*", {Kind::Atomic, First, First}},
    {"atomicXor*", {Kind::Atomic, First, First}},

    {"__ldg", {Kind::Element, First}},
    {"__ldca", {Kind::Element, First}},
    {"__ldcg", {Kind::Element, First}},
    {"__ldcs", {Kind::Element, First}},
    {"__ldcv", {Kind::Element, First}},
    {"__ldlu", {Kind::Element, First}},
    {"__stcg", {Kind::Element, 0, First}},
    {"__stcs", {Kind::Element, 0, First}},
    {"__stwb", {Kind::Element, 0, First}},
    {"__stwt", {Kind::Element, 0, First}},
    {"sincos*", {Kind::Element, 0, Second | Third}},
    {"__sincosf", {Kind::Element, 0, Second | Third}},
    {"curand_init", {Kind::Element, 0, Third << 1}},
    {"curand*", {Kind::Element, First, First}},

    {"memcpy", {Kind::Plain, Second, First}},
    {"__builtin_memcpy", {Kind::Plain, Second, First}},
    {"__pipeline_memcpy_async", {Kind::Plain, Second, First}},
    {"memset", {Kind::Plain, 0, First}},
    {"__builtin_memset", {Kind::Plain, 0, First}},
    {"load_matrix_sync", {Kind::Plain, Second}},
    {"store_matrix_sync", {Kind::Plain, 0, First}},
    {"LoadDirect*", {Kind::Plain, Second}},
    {"StoreDirect*", {Kind::Plain, 0, Second}},
    {"mma_sync", {Kind::Plain}},
    {"fill_fragment", {Kind::Plain}},
    {"printf", {Kind::Plain}},
    {"__threadfence*", {Kind::Plain}},

    {"make_int*", {Kind::Vector}},
    {"make_uint*", {Kind::Vector}},
    {"dim3", {Kind::Vector}},
    {"move", {Kind::Identity}},
    {"forward", {Kind::Identity}},
    {"__builtin_assume_aligned", {Kind::Identity}},
    {"__builtin_expect", {Kind::Identity}},
    {"swap", {Kind::Swap}},
    {"min", {Kind::Minimum}},
    {"umin", {Kind::Minimum}},
    {"llmin", {Kind::Minimum}},
    {"ullmin", {Kind::Minimum}},
    {"max", {Kind::Maximum}},
    {"umax", {Kind::Maximum}},
    {"llmax", {Kind::Maximum}},
    {"ullmax", {Kind::Maximum}},
    {"__mul24", {Kind::Product}},
    {"__umul24", {Kind::Product}},

    {"__trap", {Kind::Stop}},
    {"__builtin_trap", {Kind::Stop}},
    {"__builtin_unreachable", {Kind::Stop}},
    {"__assert_fail", {Kind::Stop}},
    {"__assertfail", {Kind::Stop}},
});

} // namespace

Intrinsic intrinsicNamed(StringRef Name) {
  for (const Row &Each : Table) {
    StringRef Pattern = Each.Name;
    if (Pattern.consume_back("*") ? Name.starts_with(Pattern) : Name == Pattern)
      return Each.Does;
  }
  return {};
}

std::optional<BuiltinVariable> builtinVariableNamed(StringRef Name) {
  return llvm::StringSwitch<std::optional<BuiltinVariable>>(Name)
      .Case("threadIdx", BuiltinVariable::ThreadIndex)
      .Case("blockIdx", BuiltinVariable::BlockIndex)
      .Case("blockDim", BuiltinVariable::BlockShape)
      .Case("gridDim", BuiltinVariable::GridShape)
      .Case("warpSize", BuiltinVariable::WarpSize)
      .Default(std::nullopt);
}

std::optional<GroupKind> groupNamed(StringRef Name) {
  return llvm::StringSwitch<std::optional<GroupKind>>(Name)
      .Case("thread_block", GroupKind::Block)
      .Case("grid_group", GroupKind::Grid)
      .Case("thread_block_tile", GroupKind::Tile)
      .Cases({"thread_group", "coalesced_group", "cluster_group"},
             GroupKind::Other)
      .Default(std::nullopt);
}

bool isStreamRecordName(StringRef Name) { return Name == "CUstream_st"; }

Kind assemblyKind(StringRef Text) {
  if (Text.contains("bar.") || Text.contains("barrier."))
    return Kind::Wait;
  return Text.contains("exit;") || Text.contains("trap;") ? Kind::Stop
                                                          : Kind::Plain;
}

} // namespace cudatidy::kernel
