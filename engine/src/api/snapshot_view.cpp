#include <strobe/call_stats.hpp>
#include <strobe/snapshot.hpp>

#include "api/file_calls.hpp"
#include "persist/state_compare.hpp"
#include "persist/state_hash.hpp"
#include "persist/world_bytes.hpp"

namespace strobe {

using namespace detail;

std::string Difference::text() const {
    return object + ": " + field + " is " + first + " in the first, but " + second + " in the second";
}

template <int D>
Snapshot<D>::Snapshot(std::pmr::memory_resource* memory) : memory_(memory) {}

template <int D>
Snapshot<D>::Snapshot(Snapshot&& other) noexcept = default;

template <int D>
Snapshot<D>& Snapshot<D>::operator=(Snapshot&& other) noexcept = default;

template <int D>
Snapshot<D>::Snapshot(const Snapshot& other) : memory_(other.memory_) {
    *this = other;
}

template <int D>
Snapshot<D>& Snapshot<D>::operator=(const Snapshot& other) {
    if (other.empty()) {
        saved_.reset();
    } else if (&other != this) {
        storage().state = other.saved_->state;
        saved_->identity = other.saved_->identity;
    }
    return *this;
}

template <int D>
Snapshot<D>::~Snapshot() = default;

template <int D>
void Snapshot<D>::Deleter::operator()(SavedState<D>* saved) const {
    std::pmr::polymorphic_allocator<>(saved->memory.resource()).delete_object(saved);
}

template <int D>
SavedState<D>& Snapshot<D>::storage() {
    if (empty())
        saved_.reset(std::pmr::polymorphic_allocator<>(Memory::or_heap(memory_)).new_object<SavedState<D>>(memory_));
    return *saved_;
}

template <int D>
std::int64_t Snapshot<D>::step_number() const {
    return empty() ? 0 : saved_->state.step_number;
}

template <int D>
std::uint64_t Snapshot<D>::state_hash() const {
    return empty() ? 0 : hash_of(saved_->state);
}

template <int D>
std::size_t Snapshot<D>::bytes() const {
    return empty() ? 0 : sizeof(SavedState<D>) + saved_->memory.bytes_in_use();
}

template <int D>
std::vector<Difference> Snapshot<D>::compare(const Snapshot& other, std::size_t most) const {
    if (!empty() && !other.empty()) return compare_states(saved_->state, other.saved_->state, most);
    if (empty() == other.empty() || most == 0) return {};
    return {{{}, "the world", "existence", empty() ? "absent" : "present", other.empty() ? "absent" : "present"}};
}

template <int D>
std::uint32_t Snapshot<D>::tag() const {
    return empty() ? 0 : saved_->state.settings.tag;
}

template <int D>
std::vector<std::byte> Snapshot<D>::to_bytes(const SaveOptions<D>& options) const {
    const AssetTimer timer(AssetWork::Write);
    return empty() ? Bytes() : world_to_bytes(saved_->state, options);
}

template <int D>
Result<Snapshot<D>> Snapshot<D>::from_bytes(std::span<const std::byte> bytes, const LoadOptions<D>& options) {
    const AssetTimer timer(AssetWork::Load);
    Snapshot snapshot;
    if (const std::optional<Error> error = world_from_bytes(bytes, options, snapshot.storage()))
        return named_error("Snapshot::from_bytes", *error);
    return snapshot;
}

template <int D>
Result<std::size_t> Snapshot<D>::to_file(std::string_view path, const SaveOptions<D>& options) const {
    const AssetTimer timer(AssetWork::Write);
    return write_unless_empty("Snapshot::to_file", path, to_bytes(options));
}

template <int D>
Result<Snapshot<D>> Snapshot<D>::from_file(std::string_view path, const LoadOptions<D>& options) {
    const AssetTimer timer(AssetWork::Load);
    return load_file<Snapshot>("Snapshot::from_file", path, options);
}

template class Snapshot<2>;
template class Snapshot<3>;

}  // namespace strobe
