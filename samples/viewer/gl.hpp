#pragma once

/// @file
/// OpenGL 3.3 or WebGL2, and owners for its objects. All of it needs a current context.

#include <strobe/error.hpp>
#include <strobe/math.hpp>

#if defined(__APPLE__)
#include <OpenGL/gl3.h>
#elif defined(__EMSCRIPTEN__)
#include <GLES3/gl3.h>
#else
#include <GL/glcorearb.h>
#endif

#include <array>
#include <cstddef>
#include <initializer_list>
#include <span>
#include <utility>

namespace strobe::viewer::gl {

/// Owns one object of a kind that is made by a `glGen...` function.
template <auto generate, auto destroy>
class Object {
public:
    Object() { generate(1, &id_); }
    Object(Object&& other) noexcept : id_(std::exchange(other.id_, 0)) {}
    Object& operator=(Object&& other) noexcept {
        std::swap(id_, other.id_);
        return *this;
    }
    Object(const Object&) = delete;
    Object& operator=(const Object&) = delete;
    ~Object() { destroy(1, &id_); }

    [[nodiscard]] GLuint id() const { return id_; }

private:
    GLuint id_ = 0;
};

using Buffer = Object<glGenBuffers, glDeleteBuffers>;
using VertexArray = Object<glGenVertexArrays, glDeleteVertexArrays>;
using Texture = Object<glGenTextures, glDeleteTextures>;
using Renderbuffer = Object<glGenRenderbuffers, glDeleteRenderbuffers>;
using Framebuffer = Object<glGenFramebuffers, glDeleteFramebuffers>;

/// Binds `buffer` to `target` and replaces its contents.
template <class T>
void upload(GLenum target, const Buffer& buffer, std::span<const T> items, GLenum usage) {
    glBindBuffer(target, buffer.id());
    glBufferData(target, static_cast<GLsizeiptr>(items.size_bytes()), items.data(), usage);
}

/// One member of the struct that a buffer holds.
struct Attribute {
    std::size_t offset = 0;
    GLint count = 1;
    GLenum type = GL_FLOAT;  ///< Integers reach the shader as fractions of their range.
};

enum class Rate : GLuint { PerVertex, PerInstance };

/// Feeds the locations from `first_location` on, in the bound vertex array, from `buffer`.
void describe(const Buffer& buffer, std::size_t stride, Rate rate, GLuint first_location,
              std::initializer_list<Attribute> attributes);

/// Somewhere to draw with anti-aliasing, which not every display offers for a window itself.
class MultisampledTarget {
public:
    /// Directs drawing here, over this many pixels.
    void bind(GLsizei width, GLsizei height);
    /// Copies the picture to the window, and directs drawing there.
    void resolve() const;

private:
    Framebuffer framebuffer_;
    Renderbuffer color_;
    Renderbuffer depth_;
    GLsizei width_ = 0;
    GLsizei height_ = 0;
};

/// A vertex and a fragment shader, linked.
class Program {
public:
    Program() = default;
    Program(Program&& other) noexcept : id_(std::exchange(other.id_, 0)) {}
    Program& operator=(Program&& other) noexcept {
        std::swap(id_, other.id_);
        return *this;
    }
    Program(const Program&) = delete;
    Program& operator=(const Program&) = delete;
    ~Program() { glDeleteProgram(id_); }

    /// The sources suit both GLSL 3.30 and ES 3.00, and have no version line. A failure carries the driver's log.
    static Result<Program> compile(const char* vertex, const char* fragment);

    void use() const { glUseProgram(id_); }
    /// The setters of uniforms need the program to be in use.
    void set(const char* name, float value) const;
    void set(const char* name, const Vec2& value) const;
    void set(const char* name, const Vec3& value) const;
    void set(const char* name, const std::array<float, 16>& rows) const;

private:
    GLuint id_ = 0;
};

}  // namespace strobe::viewer::gl
