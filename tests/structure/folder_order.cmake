# The folders of engine/src. Each may include itself, those before it, and the public headers.
set(folder_order core graph math spatial shapes collision solver state topology edit query draw
                 pipeline systems simulation persist profile api)
