// A library's header that marks some of its functions deprecated.
#pragma clang system_header
__attribute__((deprecated("use cusparseNew"))) int cusparseOld();
__attribute__((deprecated)) int cusparseOlder();
int cusparseNew();
