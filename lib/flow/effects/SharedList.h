// A vector that copies share until one of them changes.

#ifndef CUDA_TIDY_FLOW_EFFECTS_SHAREDLIST_H
#define CUDA_TIDY_FLOW_EFFECTS_SHAREDLIST_H

#include "llvm/ADT/ArrayRef.h"
#include <memory>
#include <vector>

namespace cudatidy::flow {

template <typename Item> class SharedList {
public:
  llvm::ArrayRef<Item> items() const {
    return Items ? llvm::ArrayRef<Item>(*Items) : llvm::ArrayRef<Item>();
  }
  const Item *begin() const { return items().begin(); }
  const Item *end() const { return items().end(); }
  bool empty() const { return items().empty(); }

  std::vector<Item> &edit() {
    if (!Items || Items.use_count() > 1)
      Items = std::make_shared<std::vector<Item>>(begin(), end());
    return *Items;
  }

  template <typename Test> void eraseIf(Test Doomed) {
    if (std::any_of(begin(), end(), Doomed))
      std::erase_if(edit(), Doomed);
  }

private:
  std::shared_ptr<std::vector<Item>> Items;
};

} // namespace cudatidy::flow

#endif
