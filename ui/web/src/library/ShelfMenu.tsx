import { Menu, MenuItem } from "../parts/Menu";
import { t } from "../text";
import type { Offer } from "./actions";

/** What can be done to the thing of this name. */
export function ShelfMenu({ name, items }: { name: string; items: Offer[] }) {
  if (!items.length) return null;
  return (
    <Menu label={t.library.more(name)} className="quiet shelf-more">
      {items.map(({ icon, label, act, danger }) => (
        <MenuItem key={label} icon={icon} className={danger ? "danger" : ""} onClick={act}>
          {label}
        </MenuItem>
      ))}
    </Menu>
  );
}
