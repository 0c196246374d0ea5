#include "viewer/batch.hpp"

#include <cstddef>

namespace strobe::viewer {

Batch::Batch(const Model& model) : index_count_(static_cast<GLsizei>(model.indices.size())) {
    glBindVertexArray(layout_.id());
    gl::upload<Vertex>(GL_ARRAY_BUFFER, vertices_, model.vertices, GL_STATIC_DRAW);
    gl::upload<std::uint32_t>(GL_ELEMENT_ARRAY_BUFFER, indices_, model.indices, GL_STATIC_DRAW);
    gl::describe(vertices_, sizeof(Vertex), gl::Rate::PerVertex, 0,
                 {{offsetof(Vertex, position), 3},
                  {offsetof(Vertex, normal), 3},
                  {offsetof(Vertex, edge), 2},
                  {offsetof(Vertex, tint), 3}});
    gl::describe(instances_, sizeof(Instance), gl::Rate::PerInstance, 4,
                 {{offsetof(Instance, pose.position), 3},
                  {offsetof(Instance, pose.rotation), 4},
                  {offsetof(Instance, scale), 3},
                  {offsetof(Instance, radius), 1},
                  {offsetof(Instance, color), 4, GL_UNSIGNED_BYTE},
                  {offsetof(Instance, ruled), 1}});
}

void Batch::draw(Layer layer) const {
    const std::vector<Instance>& instances = layer == Layer::Solid ? solid_ : see_through_;
    if (instances.empty()) return;
    glBindVertexArray(layout_.id());
    gl::upload<Instance>(GL_ARRAY_BUFFER, instances_, instances, GL_STREAM_DRAW);
    glDrawElementsInstanced(GL_TRIANGLES, index_count_, GL_UNSIGNED_INT, nullptr,
                            static_cast<GLsizei>(instances.size()));
}

void Batch::clear() {
    solid_.clear();
    see_through_.clear();
}

StrokeBatch::StrokeBatch() {
    glBindVertexArray(layout_.id());
    gl::describe(buffer_, sizeof(Stroke), gl::Rate::PerInstance, 0,
                 {{offsetof(Stroke, from), 3},
                  {offsetof(Stroke, to), 3},
                  {offsetof(Stroke, color), 4, GL_UNSIGNED_BYTE},
                  {offsetof(Stroke, width), 1}});
}

void StrokeBatch::draw() const {
    if (strokes_.empty()) return;
    glBindVertexArray(layout_.id());
    gl::upload<Stroke>(GL_ARRAY_BUFFER, buffer_, strokes_, GL_STREAM_DRAW);
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, static_cast<GLsizei>(strokes_.size()));
}

}  // namespace strobe::viewer
