#include "accessors.hpp"

#include <bit>

namespace strobe::gltf::detail {
namespace {

/// Lowest byte first.
double component_at(const unsigned char* bytes, std::size_t size, int type, bool is_normalized) {
    std::uint32_t bits = 0;
    for (std::size_t i = 0; i < size; ++i) bits |= std::uint32_t{bytes[i]} << (8 * i);
    if (type == TINYGLTF_COMPONENT_TYPE_FLOAT) return static_cast<double>(std::bit_cast<float>(bits));
    const bool is_signed = type == TINYGLTF_COMPONENT_TYPE_BYTE || type == TINYGLTF_COMPONENT_TYPE_SHORT ||
                           type == TINYGLTF_COMPONENT_TYPE_INT;
    const auto range = static_cast<double>(std::uint64_t{1} << (8 * size));
    const double value = is_signed && bits >= range / 2 ? bits - range : bits;
    return is_normalized ? std::max(value / ((is_signed ? range / 2 : range) - 1), -1.0) : value;
}

}  // namespace

std::vector<double> Accessors::read(int index, int type, const std::string& user) {
    const tinygltf::Accessor& accessor =
        model_.accessors[checked_index(index, model_.accessors.size(), user, "accessor")];
    const std::string name = "accessor " + std::to_string(index);
    if (accessor.type != type) throw Failure(name + " has the wrong type for " + user);
    if (accessor.count > elements_left_)
        throw Failure(name + " takes the file over " + std::to_string(max_elements) + " vertices and indices");
    elements_left_ -= accessor.count;

    const auto width = static_cast<std::size_t>(tinygltf::GetNumComponentsInType(static_cast<std::uint32_t>(type)));
    Layout layout{accessor.bufferView, accessor.byteOffset, accessor.componentType, accessor.normalized, width,
                  accessor.count};
    const auto& sparse = accessor.sparse;
    if (layout.view == -1 && !sparse.isSparse)
        throw Failure(name + " has no data. It may be compressed, which is not supported");
    std::vector<double> numbers =
        layout.view == -1 ? std::vector<double>(width * layout.count) : read_view(layout, name);
    if (!sparse.isSparse) return numbers;

    layout.view = sparse.values.bufferView;
    layout.offset = static_cast<std::size_t>(sparse.values.byteOffset);
    layout.count = checked_index(sparse.count, accessor.count + 1, name, "a sparse count of");
    const std::vector<double> values = read_view(layout, name);
    const std::vector<double> places =
        read_view({sparse.indices.bufferView, static_cast<std::size_t>(sparse.indices.byteOffset),
                   sparse.indices.componentType, false, 1, layout.count},
                  name);
    for (std::size_t i = 0; i < places.size(); ++i) {
        if (!(places[i] >= 0 && places[i] < static_cast<double>(accessor.count)))
            throw Failure(name + " has a sparse index past its count");
        std::copy_n(&values[i * width], width, &numbers[static_cast<std::size_t>(places[i]) * width]);
    }
    return numbers;
}

std::vector<double> Accessors::read_view(const Layout& layout, const std::string& name) const {
    const tinygltf::BufferView& view =
        model_.bufferViews[checked_index(layout.view, model_.bufferViews.size(), name, "buffer view")];
    const std::vector<unsigned char>& buffer =
        model_.buffers[checked_index(view.buffer, model_.buffers.size(), name, "buffer")].data;
    const auto size =
        static_cast<std::size_t>(tinygltf::GetComponentSizeInBytes(static_cast<std::uint32_t>(layout.component_type)));
    if (size > 4) throw Failure(name + " has an unknown componentType");
    if (layout.count == 0) return {};
    const std::size_t stride = view.byteStride != 0 ? view.byteStride : size * layout.width;
    const auto fits = [](std::size_t offset, std::size_t length, std::size_t room) {
        return offset <= room && length <= room - offset;
    };
    if (!fits(view.byteOffset, view.byteLength, buffer.size()) ||
        !fits(layout.offset, (layout.count - 1) * stride + size * layout.width, view.byteLength))
        throw Failure(name + " reaches past the end of its buffer");

    std::vector<double> numbers(layout.count * layout.width);
    for (std::size_t i = 0; i < numbers.size(); ++i) {
        const std::size_t at = view.byteOffset + layout.offset + i / layout.width * stride + i % layout.width * size;
        numbers[i] = component_at(&buffer[at], size, layout.component_type, layout.is_normalized);
        if (!std::isfinite(numbers[i]))
            throw Failure(name + " has a number that is not finite, in element " + std::to_string(i / layout.width));
    }
    return numbers;
}

}  // namespace strobe::gltf::detail
