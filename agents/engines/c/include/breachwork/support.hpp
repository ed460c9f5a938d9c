// What the classes of breachwork.hpp are built on.

#pragma once

#include "../breachwork.h"

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <iterator>
#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace breachwork {

/// Why a call was refused. It has changed nothing.
class Error : public std::runtime_error {
public:
    Error(BwStatus status, const char *message) : std::runtime_error(message), status_(status) {}

    [[nodiscard]] BwStatus status() const noexcept { return status_; }

private:
    BwStatus status_;
};

/// Throws if a C function has just failed.
inline void check(BwStatus status) {
    if (status != BW_OK) {
        throw Error(status, bw_last_error());
    }
}

/// An argument that is an array, a vector, a span or a list in braces. It owns nothing.
template <typename T> class Span {
public:
    Span() noexcept = default;

    Span(std::initializer_list<T> items) noexcept : size_(items.size()) {
        data_ = std::data(items);
    }

    template <typename Items, typename = decltype(std::data(std::declval<const Items &>()))>
    Span(const Items &items) noexcept : data_(std::data(items)), size_(std::size(items)) {}

    /// The same for any other array.
    static Span of(const T *data, std::size_t size) noexcept {
        Span span;
        span.data_ = data;
        span.size_ = size;
        return span;
    }

    [[nodiscard]] const T *data() const noexcept { return data_; }
    [[nodiscard]] std::size_t size() const noexcept { return size_; }

private:
    const T *data_ = nullptr;
    std::size_t size_ = 0;
};

namespace detail {

/// Replaces what is in `list`. It allocates only if the list has never been as long.
template <typename List, typename Call> void fill(List &list, Call call) {
    std::size_t count = 0;
    BwStatus status = call(list.data(), list.size(), &count);
    while (status == BW_SHORT_BUFFER || (status == BW_OK && count > list.size())) {
        list.resize(count);
        status = call(list.data(), list.size(), &count);
    }
    check(status);
    list.resize(count);
}

} // namespace detail
} // namespace breachwork
