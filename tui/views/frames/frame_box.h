/* One frame as rows of a panel: open, with its slots beside its operand stack, or folded into a line. */
#pragma once

#include "debugger/scene.h"

typedef enum FrameDetail {
    FRAME_FOLDED, /* its name and arguments */
    FRAME_TIGHT,  /* slots and operands */
    FRAME_OPEN,   /* and a floor under the operands */
    FRAME_FULL,   /* and its dynamic link and return address */
} FrameDetail;

int frame_box_height(const Vm *vm, const Frame *frame, FrameDetail detail);
void frame_box_add(const Scene *scene, RowBuffer *buffer, const Frame *frame, FrameDetail detail);
