#include "viewer/gl.hpp"

#include <string>

namespace strobe::viewer::gl {
namespace {

constexpr GLsizei samples_per_pixel = 4;  // The most that OpenGL 3.3 promises.

#ifdef __EMSCRIPTEN__
constexpr const char* preamble =
    "#version 300 es\nprecision highp float;\nprecision highp int;\nprecision highp sampler2DShadow;\n";
#else
constexpr const char* preamble = "#version 330 core\n";
#endif

using Log = std::array<char, 2048>;

/// Returns the compiler's log.
std::string attach(GLuint program, GLenum stage, const char* source) {
    const GLuint shader = glCreateShader(stage);
    const std::array parts{preamble, source};
    glShaderSource(shader, parts.size(), parts.data(), nullptr);
    glCompileShader(shader);
    Log log{};
    glGetShaderInfoLog(shader, log.size(), nullptr, log.data());
    glAttachShader(program, shader);
    glDeleteShader(shader);  // The program keeps it alive.
    return log.data();
}

}  // namespace

void describe(const Buffer& buffer, std::size_t stride, Rate rate, GLuint first_location,
              std::initializer_list<Attribute> attributes) {
    glBindBuffer(GL_ARRAY_BUFFER, buffer.id());
    GLuint location = first_location;
    for (const Attribute& attribute : attributes) {
        // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes an offset in the form of a pointer.
        const auto* offset = reinterpret_cast<const void*>(attribute.offset);
        glVertexAttribPointer(location, attribute.count, attribute.type, GL_TRUE, static_cast<GLsizei>(stride), offset);
        glVertexAttribDivisor(location, static_cast<GLuint>(rate));
        glEnableVertexAttribArray(location++);
    }
}

void MultisampledTarget::bind(GLsizei width, GLsizei height) {
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_.id());
    glViewport(0, 0, width, height);
    if (width == width_ && height == height_) return;
    width_ = width;
    height_ = height;
    const auto allocate = [&](const Renderbuffer& buffer, GLenum format, GLenum attachment) {
        glBindRenderbuffer(GL_RENDERBUFFER, buffer.id());
        glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples_per_pixel, format, width, height);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, buffer.id());
    };
    allocate(color_, GL_RGBA8, GL_COLOR_ATTACHMENT0);
    allocate(depth_, GL_DEPTH_COMPONENT24, GL_DEPTH_ATTACHMENT);
}

void MultisampledTarget::resolve() const {
    glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer_.id());
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
    glBlitFramebuffer(0, 0, width_, height_, 0, 0, width_, height_, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
}

Result<Program> Program::compile(const char* vertex, const char* fragment) {
    Program program;
    program.id_ = glCreateProgram();
    std::string logs = attach(program.id_, GL_VERTEX_SHADER, vertex);
    logs += attach(program.id_, GL_FRAGMENT_SHADER, fragment);
    glLinkProgram(program.id_);

    GLint linked = GL_FALSE;
    glGetProgramiv(program.id_, GL_LINK_STATUS, &linked);
    if (linked == GL_TRUE) return program;
    Log log{};
    glGetProgramInfoLog(program.id_, log.size(), nullptr, log.data());
    return Error{ErrorCode::Unsupported, "the OpenGL driver refused a shader:\n" + logs + log.data()};
}

void Program::set(const char* name, float value) const {
    glUniform1f(glGetUniformLocation(id_, name), value);
}

void Program::set(const char* name, const Vec2& value) const {
    glUniform2f(glGetUniformLocation(id_, name), value.x, value.y);
}

void Program::set(const char* name, const Vec3& value) const {
    glUniform3f(glGetUniformLocation(id_, name), value.x, value.y, value.z);
}

void Program::set(const char* name, const std::array<float, 16>& rows) const {
    glUniformMatrix4fv(glGetUniformLocation(id_, name), 1, GL_TRUE, rows.data());
}

}  // namespace strobe::viewer::gl
