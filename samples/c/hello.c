#include <stdio.h>
#include <strobe/strobe.h>

int main(void) {
    StrobeWorld3* world = strobe_world3_create(NULL);

    StrobeBodyDef3 body = strobe_body_def3_default();
    body.type = STROBE_BODY_TYPE_STATIC;
    const StrobeShape3 plane = {.kind = STROBE_SHAPE_KIND_PLANE, .of.plane.normal = {0, 1, 0}};
    strobe_world3_create_collider(world, strobe_world3_create_body(world, &body), &plane, NULL);

    body = strobe_body_def3_default();
    body.position.y = 5;
    const StrobeBodyId ball = strobe_world3_create_body(world, &body);
    const StrobeShape3 sphere = {.kind = STROBE_SHAPE_KIND_BALL, .of.ball.radius = 0.5f};
    strobe_world3_create_collider(world, ball, &sphere, NULL);

    for (int i = 0; i < 300; ++i) strobe_world3_step(world, 1.0f / 60);

    printf("The ball rests at a height of %.2f m.\n", (double)strobe_body3_position(world, ball).y);
    strobe_world3_destroy(world);
    return 0;
}
