// A field that its record does not list would be left out of the hash.

#include <gtest/gtest.h>

#include <map>

#include "systems/systems.hpp"

namespace strobe::detail {
namespace {

/// Notes where each listed field lies.
struct LayoutArchive {
    struct Extent {
        std::size_t size;
        std::size_t alignment;
    };
    std::map<const char*, Extent> fields;

    template <class... Values>
    void operator()(const char* /*name*/, const Values&... values) {
        (fields.emplace(reinterpret_cast<const char*>(&values), Extent{sizeof(Values), alignof(Values)}), ...);
    }
    void cached(const char* name, const auto&... values) { (*this)(name, values...); }
    void label(const char* name, const auto&... values) { (*this)(name, values...); }
    void derived(const char* name, const auto&... values) { (*this)(name, values...); }
};

/// The offsets of the gaps between its listed fields that are too wide to be padding.
template <class Record>
std::vector<std::size_t> unlisted_offsets() {
    const Record record{};
    LayoutArchive archive;
    record.fields(archive);
    const auto* start = reinterpret_cast<const char*>(&record);
    archive.fields.emplace(start + sizeof(Record), LayoutArchive::Extent{0, alignof(Record)});

    std::vector<std::size_t> offsets;
    std::size_t end = 0;
    for (const auto& [place, extent] : archive.fields) {
        const auto offset = static_cast<std::size_t>(place - start);
        // A field may be the first of a struct that is aligned as the whole record is.
        const std::size_t alignment = offset % alignof(Record) == 0 ? alignof(Record) : extent.alignment;
        if (offset >= end + alignment) offsets.push_back(end);
        end = offset + extent.size;
    }
    return offsets;
}

template <int D>
struct WholeBody {
    BodyRecord<D> record;
    BodyDynamics<D> dynamics;

    void fields(auto& archive) const { record.fields(archive, dynamics); }
};

template <int D>
struct WholeCollider {
    ColliderTraits<D> traits;
    ColliderRecord<D> record;
    Transform<D> local_pose;

    void fields(auto& archive) const { record.fields(archive, local_pose, traits); }
};

template <int D>
void expect_every_field_listed() {
    const std::vector<std::size_t> none;
    EXPECT_EQ(unlisted_offsets<WholeBody<D>>(), none);
    EXPECT_EQ(unlisted_offsets<WholeCollider<D>>(), none);
    EXPECT_EQ(unlisted_offsets<JointRecord<D>>(), none);
    EXPECT_EQ(unlisted_offsets<JointData<D>>(), none);
    EXPECT_EQ(unlisted_offsets<AxisData<D>>(), none);
    EXPECT_EQ(unlisted_offsets<PairCache<D>>(), none);
    EXPECT_EQ(unlisted_offsets<PairRecord>(), none);
    EXPECT_EQ(unlisted_offsets<Patch<D>>(), none);
    EXPECT_EQ(unlisted_offsets<Touch<D>>(), none);
    EXPECT_EQ(unlisted_offsets<CharacterRecord<D>>(), none);
    EXPECT_EQ(unlisted_offsets<WheelRecord<D>>(), none);
    EXPECT_EQ(unlisted_offsets<BoneRecord<D>>(), none);
}

TEST(Records, ListEveryField) {
    expect_every_field_listed<2>();
    expect_every_field_listed<3>();
}

struct Forgetful {
    float listed;
    float forgotten;
    float last;

    void fields(auto& archive) const { archive("listed", listed, last); }
};

TEST(Records, AnUnlistedFieldIsCaught) {
    EXPECT_EQ(unlisted_offsets<Forgetful>(), std::vector{sizeof(float)});
}

}  // namespace
}  // namespace strobe::detail
