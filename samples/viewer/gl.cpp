#include "viewer/gl.hpp"

#include <string>

namespace strobe::viewer::gl {
namespace {

using Log = std::array<char, 2048>;

/// Returns the compiler's log.
std::string attach(GLuint program, GLenum stage, const char* source) {
    const GLuint shader = glCreateShader(stage);
    const std::array parts{"#version 330 core\n", source};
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
