# The folders of engine/src. Each may include itself, those before it, and the public headers.
set(folder_order core graph math spatial geometry collision solver character world profile)
