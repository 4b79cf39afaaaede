import { FileUp } from "lucide-react";
import { type ComponentProps, type ReactNode, useRef } from "react";
import { Button } from "../ui/button.tsx";

interface Props extends ComponentProps<typeof Button> {
  multiple?: boolean;
  onFiles(files: File[]): void;
}

/** Takes any file, since the server judges by content and not by name. */
export function FileButton({ multiple, onFiles, ...button }: Props): ReactNode {
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <Button icon={FileUp} {...button} onClick={() => input.current?.click()} />
      <input
        ref={input}
        type="file"
        hidden
        multiple={multiple}
        onChange={({ target }) => {
          onFiles([...(target.files ?? [])]);
          // Clear the input, or choosing the same file again would fire no event.
          target.value = "";
        }}
      />
    </>
  );
}
