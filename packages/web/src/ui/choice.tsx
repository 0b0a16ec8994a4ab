import { type ReactNode, useId } from "react";
import styles from "./choice.module.css";

interface ChoiceProps<Value extends string> {
  label: string;
  /** What each value is called. */
  options: NoInfer<Partial<Record<Value, string>>>;
  value: Value;
  onChange(value: NoInfer<Value>): void;
}

/** A few options side by side, as for tabs or a period. */
export function Choice<Value extends string>({ label, options, value, onChange }: ChoiceProps<Value>): ReactNode {
  const name = useId();
  return (
    <fieldset className={styles.choice} aria-label={label}>
      {(Object.keys(options) as Value[]).map((each) => (
        <label key={each}>
          <input type="radio" name={name} checked={each === value} onChange={() => onChange(each)} />
          {options[each]}
        </label>
      ))}
    </fieldset>
  );
}
