#pragma once

#include <strobe/wakes.hpp>

#include <array>
#include <string_view>

#include "core/containers/array.hpp"

namespace strobe::detail {

/// A public call that changes the world, and the body that it is made to, if any.
struct EditSource {
    const char* call = nullptr;
    BodyId body{};
};

/// Why islands woke in the last few steps, and which edit last disturbed each body. It is for the profiler alone, so a
/// snapshot leaves it out: assigning to it only clears it.
class WakeLog {
public:
    struct Entry {
        std::int64_t step_number;
        WakeReason reason;
        BodyId body;
        Index body_count;
        EditSource cause;
        Index name_start = 0;
        Index name_length = 0;
    };

    explicit WakeLog(Memory& memory)
        : destroyed_name_(memory), pages_{Page(memory), Page(memory)}, disturbers_(memory) {}
    WakeLog(const WakeLog&) = delete;
    WakeLog& operator=(
        const WakeLog& /*other*/) {  // NOLINT(cert-oop54-cpp,bugprone-unhandled-self-assignment): copies nothing.
        for (Page& page : pages_) page.clear();
        disturbers_.clear();
        return *this;
    }
    ~WakeLog() = default;

    /// The edit that is under way, which causes whatever wakes. It has no call during a step.
    EditSource edit;
    /// For an edit that destroys its body, and may go on to wake others.
    void keep_destroyed_name(std::string_view name) {
        destroyed_name_.clear();
        destroyed_name_.append(name);
    }
    [[nodiscard]] std::string_view destroyed_name() const { return {destroyed_name_.data(), destroyed_name_.size()}; }

    void add(Entry entry, std::string_view cause_name) {
        Page& page = pages_[newest_];
        entry.name_start = page.names.size();
        entry.name_length = static_cast<Index>(cause_name.size());
        page.names.append(cause_name);
        page.entries.push_back(entry);
        // The same wakes may come to the other page next time, and a warm step must not allocate.
        pages_[1 - newest_].names.reserve(page.names.size());
        pages_[1 - newest_].entries.reserve(page.entries.size());
    }
    /// As a step begins. The two pages always cover at least the remembered steps.
    void forget_old(std::int64_t step_number) {
        if (step_number % remembered_wake_steps == 0) pages_[newest_ = 1 - newest_].clear();
    }
    /// Calls `visit(entry, cause_name)`, oldest first.
    template <class Visit>
    void for_each(const Visit& visit) const {
        for (const Page* page : {&pages_[1 - newest_], &pages_[newest_]}) {
            for (const Entry& entry : page->entries)
                visit(entry, std::string_view(page->names.data() + entry.name_start, entry.name_length));
        }
    }

    // These two take a moving body's row in `Bodies::solver_rows`.
    void note_disturbed(Index row) {
        if (edit.call != nullptr) disturbers_.grow_to(row + 1, {});
        if (row < disturbers_.size()) disturbers_[row] = edit;
    }
    [[nodiscard]] EditSource disturber_of(Index row) const {
        return row < disturbers_.size() ? disturbers_[row] : EditSource{};
    }

private:
    struct Page {
        explicit Page(Memory& memory) : entries(memory), names(memory) {}
        void clear() {
            entries.clear();
            names.clear();
        }

        Array<Entry> entries;
        Array<char> names;
    };

    Array<char> destroyed_name_;
    std::array<Page, 2> pages_;
    std::size_t newest_ = 0;
    Array<EditSource> disturbers_;
};

}  // namespace strobe::detail
