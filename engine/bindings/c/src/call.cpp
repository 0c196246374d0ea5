#include "call.hpp"

#include <cstdio>

#include "api/queries/for_bindings.hpp"
#include "converters.hpp"

namespace strobe::c {

Call::Call(const char* name, StrobeError** error) : name_(name), error_(error) {
    if (error != nullptr) *error = nullptr;
}

bool Call::need_items(const void* items, std::size_t count) {
    if (items != nullptr || count == 0) return true;
    refuse(std::string(field_) + " is null, but its count is " + std::to_string(count));
    return false;
}

void Call::refuse_kind(int kind, int dimensions) {
    refuse(std::string(field_) + ".kind is " + std::to_string(kind) + ", which is no kind of " +
           std::to_string(dimensions) + "D shape");
}

void Call::refuse_null(const char* name) {
    refuse(std::string(name) + " is null");
}

void Call::refuse(const std::string& reason) {
    if (!std::exchange(is_refused_, true)) report({ErrorCode::InvalidValue, std::string(name_) + ": " + reason});
}

void Call::report(const Error& error) {
    if (error_ != nullptr) {
        *error_ = block<StrobeError>(error);
    } else if (world2_ != nullptr) {
        detail::report(object(world2_), error);
    } else if (world3_ != nullptr) {
        detail::report(object(world3_), error);
    } else {
        std::fprintf(stderr, "strobe: %s\n", error.message.c_str());
    }
}

}  // namespace strobe::c
