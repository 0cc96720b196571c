// RUN: verify-models %build 'std::' %s
// CHECK: {{[1-9][0-9]*}} names verified
#include <map>
#include <optional>
#include <string>
#include <tuple>
#include <unordered_map>
#include <utility>
