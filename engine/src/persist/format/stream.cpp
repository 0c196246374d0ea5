#include "persist/format/stream.hpp"

#include <utility>

#include "persist/format/numbers.hpp"

namespace strobe::detail {

void Stream::fail() {
    has_failed_ = true;
    unread_ = {};
}

void Stream::integer(std::uint64_t& value) {
    constexpr std::uint64_t more = 0x80;
    if (!is_reading()) {
        std::uint64_t rest = value;
        for (; rest >= more; rest >>= 7U) written_->push_back(static_cast<std::byte>(rest | more));
        written_->push_back(static_cast<std::byte>(rest));
        return;
    }
    value = 0;
    for (unsigned shift = 0; shift < 64 && !unread_.empty(); shift += 7) {
        const auto byte = std::to_integer<std::uint64_t>(std::exchange(unread_, unread_.subspan(1))[0]);
        value |= (byte & ~more) << shift;
        if (byte < more) return;
    }
    value = 0;
    fail();
}

template <class Number>
void Stream::fixed(Number& value) {
    if (!is_reading()) {
        written_->resize(written_->size() + sizeof(Number));
        store_number(written_->data() + written_->size() - sizeof(Number), value);
    } else if (unread_.size() >= sizeof(Number)) {
        value = load_number<Number>(std::exchange(unread_, unread_.subspan(sizeof(Number))).data());
    } else {
        value = 0;
        fail();
    }
}

void Stream::number(float& value) {
    fixed(value);
}

void Stream::number(double& value) {
    fixed(value);
}

void Stream::bytes(ByteView& value) {
    const std::size_t size = count(value.size());
    if (is_reading()) {
        value = std::exchange(unread_, unread_.subspan(size)).first(size);
    } else {
        written_->insert(written_->end(), value.begin(), value.end());
    }
}

std::size_t Stream::count(std::size_t own) {
    std::uint64_t count = own;
    integer(count);
    if (!is_reading() || count <= unread_.size()) return static_cast<std::size_t>(count);
    fail();
    return 0;
}

}  // namespace strobe::detail
