// Asks Linux for large pages for large blocks. The analysis of ten million rows otherwise takes a fifth longer.
#if !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)

#include <sys/mman.h>

#include <cstdint>
#include <cstdlib>
#include <new>

[[gnu::noinline]] void* operator new(std::size_t size) {
    constexpr std::size_t page = 4096;
    constexpr std::size_t large = 8U << 20U;
    void* block = std::malloc(size > 0 ? size : 1);
    if (block == nullptr) throw std::bad_alloc();
    if (size >= large)
        madvise(static_cast<char*>(block) + (page - reinterpret_cast<std::uintptr_t>(block) % page), size - page,
                MADV_HUGEPAGE);
    return block;
}

[[gnu::noinline]] void operator delete(void* block) noexcept {
    std::free(block);
}

[[gnu::noinline]] void operator delete(void* block, std::size_t /*size*/) noexcept {
    std::free(block);
}

#endif
