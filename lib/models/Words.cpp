#include "models/Words.h"
#include "models/Standard.h"

namespace cudatidy::models {

template <typename Enum> using Word = std::pair<llvm::StringLiteral, Enum>;

Words<Verb> wordsFor(Verb) {
  using enum Verb;
  static constexpr Word<Verb> All[] = {
      {"set", Set},           {"copy", Copy},
      {"make", Make},         {"forget", Forget},
      {"assume", Assume},     {"allocate", Allocate},
      {"locate", Locate},     {"release", Release},
      {"keep", Keep},         {"use", Use},
      {"read", Read},         {"write", Write},
      {"separate", Separate}, {"queue", Queue},
      {"wait", Wait},         {"select-device", SelectDevice},
      {"tell", Tell},         {"like", Like},
      {"stop", Stop}};
  return All;
}

Words<Fact> wordsFor(Fact) {
  using enum Fact;
  static constexpr Word<Fact> All[] = {{"raw-pointer", RawPointer},
                                       {"dense-copy", DenseCopy},
                                       {"strides", Strides},
                                       {"layout-test", LayoutTest}};
  return All;
}

Words<Owner> wordsFor(Owner) {
  using enum Owner;
  static constexpr Word<Owner> All[] = {{"caller", Caller},
                                        {"object", Object},
                                        {"cache", Cache},
                                        {"library", Library}};
  return All;
}

Words<Rest> wordsFor(Rest) {
  using enum Rest;
  static constexpr Word<Rest> All[] = {
      {"nothing", Nothing}, {"borrows", Borrows}, {"unknown", Unknown}};
  return All;
}

Words<Entry> wordsFor(Entry) {
  using enum Entry;
  static constexpr Word<Entry> All[] = {
      {"none", None}, {"arguments", Arguments}, {"overrides", Overrides}};
  return All;
}

Words<FieldType> wordsFor(FieldType) {
  using enum FieldType;
  static constexpr Word<FieldType> All[] = {{"number", Number},
                                            {"flag", Flag},
                                            {"length", Length},
                                            {"pointer", Pointer},
                                            {"elements", Elements}};
  return All;
}

Words<Resource> wordsFor(Resource) {
  using enum Resource;
  static constexpr Word<Resource> All[] = {
      {"host", HostMemory},     {"device", DeviceMemory},
      {"pinned", PinnedMemory}, {"managed", ManagedMemory},
      {"stream", Stream},       {"event", Event},
      {"handle", Handle}};
  return All;
}

Words<Side> wordsFor(Side) {
  using enum Side;
  static constexpr Word<Side> All[] = {{"cpu", Cpu},
                                       {"host", Host},
                                       {"device", Device},
                                       {"by-kind", ByKind},
                                       {"either", Either},
                                       {"symbol", Symbol},
                                       {"pointer-mode", PointerMode}};
  return All;
}

Words<Role> wordsFor(Role) {
  using enum Role;
  static constexpr Word<Role> All[] = {
      {"stream", Stream},
      {"event", Event},
      {"library-handle", LibraryHandle},
      {"copy-kind", CopyKind},
      {"flags", Flags},
      {"offset", Offset},
      {"fill-byte", FillByte},
      {"output", Output},
      {"kernel", Kernel},
      {"grid", Grid},
      {"block", Block},
      {"shared-bytes", SharedBytes},
      {"kernel-arguments", KernelArguments},
      {"launch-config", LaunchConfig},
      {"first-kernel-argument", FirstKernelArgument}};
  return All;
}

Words<Action> wordsFor(Action) {
  using enum Action;
  static constexpr Word<Action> All[] = {
      {"none", None},
      {"copy", Copy},
      {"copy-by-struct", CopyByStruct},
      {"fill", Fill},
      {"wait-for-device", WaitForDevice},
      {"wait-for-stream", WaitForStream},
      {"wait-for-event", WaitForEvent},
      {"query-stream", QueryStream},
      {"query-event", QueryEvent},
      {"record-event", RecordEvent},
      {"stream-waits-for-event", StreamWaitsForEvent},
      {"elapsed-time", ElapsedTime},
      {"begin-capture", BeginCapture},
      {"end-capture", EndCapture},
      {"release-in-graph", ReleaseInGraph},
      {"launch-kernel", LaunchKernel},
      {"launch-host-function", LaunchHostFunction},
      {"query-capture", QueryCapture},
      {"exchange-capture-mode", ExchangeCaptureMode},
      {"instantiate-graph", InstantiateGraph},
      {"change-graph", ChangeGraph},
      {"launch-graph", LaunchGraph},
      {"destroy-context", DestroyContext},
      {"query-device", QueryDevice},
      {"enable-peer-access", EnablePeerAccess},
      {"configure-kernel", ConfigureKernel},
      {"map-graphics", MapGraphics},
      {"unmap-graphics", UnmapGraphics},
      {"mapped-address", MappedAddress},
      {"mapped-array", MappedArray},
      {"fork", Fork},
      {"probe", Probe},

      {"reset-device", ResetDevice},
      {"select-device", SelectDevice},
      {"register-host", RegisterHost},
      {"unregister-host", UnregisterHost},
      {"map-to-device", MapToDevice},
      {"symbol-address", SymbolAddress},
      {"device-address", DeviceAddress},
      {"attach-memory", AttachMemory},
      {"set-stream", SetStream},
      {"set-pointer-mode", SetPointerMode},
      {"fetch-last-error", FetchLastError},
      {"describe-error", DescribeError},
      {"hand-to-thread", HandToThread},
      {"end-process", EndProcess},
      {"read-input", ReadInput},
      {"launch-with-config", LaunchWithConfig}};
  return All;
}

Words<Timing> wordsFor(Timing) {
  using enum Timing;
  static constexpr Word<Timing> All[] = {
      {"immediate", Immediate}, {"queued", Queued}, {"blocking", Blocking}};
  return All;
}

Words<Nature> wordsFor(Nature) {
  using enum Nature;
  static constexpr Word<Nature> All[] = {{"vector", Vector},
                                         {"array", Array},
                                         {"list", List},
                                         {"sole-owner", SoleOwner},
                                         {"shared-owner", SharedOwner},
                                         {"iterator", Iterator},
                                         {"thread", Thread},
                                         {"dimensions", Dimensions},
                                         {"plain-allocator", PlainAllocator},
                                         {"plain-deleter", PlainDeleter}};
  return All;
}

Words<Operation> wordsFor(Operation) {
  using enum Operation;
  static constexpr Word<Operation> All[] = {{"data", Data},
                                            {"end", End},
                                            {"size", Size},
                                            {"empty", Empty},
                                            {"element", Element},
                                            {"first", First},
                                            {"last", Last},
                                            {"append", Append},
                                            {"resize", Resize},
                                            {"reserve", Reserve},
                                            {"clear", Clear},
                                            {"reset", Reset},
                                            {"release", Release},
                                            {"characters", Characters},
                                            {"forward", Forward},
                                            {"swap", Swap},
                                            {"min", Min},
                                            {"max", Max},
                                            {"round-up", RoundUp},
                                            {"make-owner", MakeOwner},
                                            {"read-range", ReadRange},
                                            {"write-range", WriteRange},
                                            {"copy-range", CopyRange},
                                            {"start-thread", StartThread},
                                            {"scan", Scan},
                                            {"print", Print}};
  return All;
}

} // namespace cudatidy::models
