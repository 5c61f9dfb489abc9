import { t } from "../text";

export interface Character {
  name: string;
  description: string;
}

interface Props {
  value: Character;
  onChange: (value: Character) => void;
  /** A spectator has a name and no more. */
  plays: boolean;
}

export function CharacterFields({ value, onChange, plays }: Props) {
  return (
    <>
      <label>
        {plays ? t.room.characterName : t.room.ownName}
        <input
          required
          dir="auto"
          maxLength={40}
          value={value.name}
          onChange={({ target }) => onChange({ ...value, name: target.value })}
        />
      </label>
      {plays && (
        <label>
          {t.room.description}
          <textarea
            dir="auto"
            rows={3}
            maxLength={1000}
            value={value.description}
            onChange={({ target }) => onChange({ ...value, description: target.value })}
          />
        </label>
      )}
    </>
  );
}
