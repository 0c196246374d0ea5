#pragma once

#include <gtest/gtest.h>
#include <strobe/strobe.h>

#include <memory>
#include <string>
#include <vector>

namespace strobe::test {

/// Frees a result when the test is done with it.
template <class T>
std::unique_ptr<T, void (*)(void*)> freed(T* result) {
    return {result, strobe_free};
}

inline StrobeShape3 ball_of(float radius) {
    return {STROBE_SHAPE_KIND_BALL, {.ball = {radius}}};
}

/// A 3D world whose errors are kept. A test must take those that it expects.
class CWorld : public testing::Test {
public:
    struct Report {
        StrobeErrorCode code;
        std::string message;
    };

    ~CWorld() override {
        strobe_world3_destroy(world);
        for (const Report& report : errors) ADD_FAILURE() << report.message;
    }

    StrobeWorldDef3 def() {
        StrobeWorldDef3 result = strobe_world_def3_default();
        result.on_error = {[](void* list, const StrobeError* error) {
                               static_cast<std::vector<Report>*>(list)->push_back({error->code, error->message});
                           },
                           &errors};
        return result;
    }

    void remake(const StrobeWorldDef3& settings) {
        strobe_world3_destroy(world);
        world = strobe_world3_create(&settings);
    }

    StrobeBodyId add(const StrobeShape3& shape, StrobeVec3 position, StrobeBodyType type = STROBE_BODY_TYPE_DYNAMIC) {
        StrobeBodyDef3 body = strobe_body_def3_default();
        body.type = type;
        body.position = position;
        const StrobeBodyId id = strobe_world3_create_body(world, &body);
        collider = strobe_world3_create_collider(world, id, &shape, nullptr);
        return id;
    }

    void add_ground() {
        add({STROBE_SHAPE_KIND_PLANE, {.plane = strobe_plane3_default()}}, {}, STROBE_BODY_TYPE_STATIC);
    }

    void run(int steps) const {
        for (int i = 0; i < steps; ++i) strobe_world3_step(world, 1.0f / 60);
    }

    void expect_error(StrobeErrorCode code, const std::string& words) {
        ASSERT_EQ(errors.size(), 1U) << words;
        EXPECT_EQ(errors[0].code, code);
        EXPECT_NE(errors[0].message.find(words), std::string::npos) << errors[0].message;
        errors.clear();
    }

    std::vector<Report> errors;
    StrobeWorldDef3 first_def = def();
    StrobeWorld3* world = strobe_world3_create(&first_def);
    StrobeColliderId collider{};  // The last that `add` made.
};

}  // namespace strobe::test
