#pragma once

#include <strobe/strobe.h>
#include <strobe/error.hpp>

#include <cstddef>
#include <string>

#include "arena.hpp"

namespace strobe::c {

/// One call from C. It keeps what its arguments are converted to, and reports the first that is bad: to the world, to
/// the caller's `error`, or else to standard error.
class Call {
public:
    explicit Call(const char* name) : name_(name) {}
    Call(const char* name, const StrobeWorld2* world) : name_(name), world2_(world) {}
    Call(const char* name, const StrobeWorld3* world) : name_(name), world3_(world) {}
    /// Clears `*error`.
    Call(const char* name, StrobeError** error);

    /// Names what is read next.
    Call& at(const char* field) {
        field_ = field;
        return *this;
    }

    /// Refuses the call if the pointer of that name is null.
    bool need(bool is_given, const char* name) {
        if (!is_given) refuse_null(name);
        return is_given;
    }
    bool need(const void* pointer, const char* name) { return need(pointer != nullptr, name); }
    bool need(const void* pointer) { return need(pointer, field_); }
    bool need_items(const void* items, std::size_t count);
    void refuse_kind(int kind, int dimensions);

    [[nodiscard]] bool is_refused() const { return is_refused_; }

    /// Hands over the error of a result that has one.
    template <class T>
    bool has_failed(const Result<T>& result) {
        if (!result) report(result.error());
        return !result;
    }

    Arena arena;

private:
    void refuse_null(const char* name);
    void refuse(const std::string& reason);
    void report(const Error& error);

    const char* name_;
    const char* field_ = "";
    const StrobeWorld2* world2_ = nullptr;
    const StrobeWorld3* world3_ = nullptr;
    StrobeError** error_ = nullptr;
    bool is_refused_ = false;
};

}  // namespace strobe::c
